# A grunt shoots crouching or standing, and changes now and then. It kicks what comes within 2 m.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##############
      #............#
      #............#
      #............#
      ##############
      #............#
      #............#
      #............#
      ##############
spawn:
  - { proto: Gunner, name: grunt, at: [1.5, 2.5], blackboard: { Standing: true } }
  - { proto: Target, at: [10.5, 2.5] }
  - { proto: Gunner, name: kicker, at: [1.5, 6.5] }
  - { proto: Target, name: kicked, at: [3, 6.5] }
expect:
  - { within: 400, entity: grunt, task: GruntRangeAttack1B }
  - { within: 400, entity: grunt, task: GruntRangeAttack1A }
  - within: 1.5
    entity: kicked
    event: damaged
    with: { amount: 10 }
    then:
      - { within: 1, entity: kicked, near: kicker, distance: { above: 2.5 } }
