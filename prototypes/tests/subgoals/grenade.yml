# An enemy that keeps down behind cover gets a grenade.
prototypes: [cast.yml]
grids:
  - tiles: |
      ######################
      #.............._.....#
      #.............._.....#
      #.............._.....#
      ######################
spawn:
  - { proto: Bombardier, name: ann, at: [5.5, 2.5] }
  - { proto: Lurker, name: lurker, at: [16.5, 2.5], blackboard: { AvoidsGrenades: false } }
script:
  - { time: 0.2, run: set lurker Down true }
expect:
  - within: 8
    entity: ann
    event: threw
    then:
      - { within: 3, entity: lurker, health: { below: 20 } }
  - { always: 10, entity: ann, health: 100 }
