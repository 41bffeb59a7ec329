# An enemy is out of view behind a grunt, and gone from where it was. The grunt turns, waits, and sweeps round.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##############################
      #.........#..................#
      #.........#..................#
      #.........#..................#
      #.........#..................#
      #.........#..................#
      #.........#..................#
      #............................#
      #............................#
      #............................#
      #............................#
      #............................#
      ##############################
spawn:
  - { proto: Rifleman, name: grunt, at: [15.5, 9.5], blackboard: { Enemy: target, LastKnownPosition: [25.5, 9.5] } }
  - { proto: Target, name: target, at: [2.5, 11.5] }
expect:
  - within: 1
    entity: grunt
    task: GruntCombatFace
    then:
      - { within: 2, entity: grunt, event: task, with: { task: GruntSweep, cause: jump } }
      - { within: 2, entity: grunt, event: shot }
