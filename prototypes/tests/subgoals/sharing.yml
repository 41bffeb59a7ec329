# With no rounds and no money, it is thrown a box by a team-mate, and loads its gun.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################
      #..............#
      #..............#
      ################
spawn:
  - { proto: Spent, name: ann, at: [2.5, 1.5] }
  - { proto: Quartermaster, name: bob, at: [12.5, 2.5] }
expect:
  - within: 4
    entity: bob
    event: threw
    then:
      - { within: 6, entity: ann, event: loadedGun, with: { amount: 12 } }
  - { within: 15, entity: bob, event: threw, count: 1 }
