# An enemy stays down behind a barricade. One soldier fires at the place while the other goes round.
prototypes: [cast.yml]
grids:
  - tiles: |
      ######################
      #....................#
      #....................#
      #....................#
      #....................#
      #.............._.....#
      #.............._.....#
      #.............._.....#
      #....................#
      #....................#
      #....................#
      #....................#
      ######################
spawn:
  - { proto: Soldier, name: ann, at: [4.5, 5.5] }
  - { proto: Soldier, name: bob, at: [4.5, 7.5] }
  - { proto: Lurker, name: lurker, at: [16.5, 6.5] }
script:
  - { time: 0.2, run: set lurker Down true }
expect:
  - within: 6
    proto: Soldier
    count: any
    task: AttackPosition
    then:
      - { within: 3, proto: Soldier, count: 1, inspect: { subgoals.summary: { contains: "[Flank]" } } }
      - { within: 0, proto: Soldier, count: 1, task: AttackPosition }
      - { within: 10, entity: lurker, life: dead }
