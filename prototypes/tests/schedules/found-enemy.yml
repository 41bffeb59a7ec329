# An enemy that has eluded the squad comes back into view, facing away. It is pointed out once, before any shot.
prototypes: [cast.yml]
grids:
  - legend: { "|": Partition }
    tiles: |
      ########################
      #.............#........#
      #.............#........#
      #.............#........#
      #.............#........#
      #.............#........#
      #......................#
      #......................#
      #||#...................#
      #..#...................#
      #..#...................#
      #..#...................#
      ########################
spawn:
  - { proto: Recruit, name: finder, at: [2.5, 5.5], blackboard: { Enemy: target, SquadLeader: true } }
  - { proto: Recruit, name: mate, at: [1.5, 10.5], blackboard: { Enemy: target } }
  - { proto: Target, name: target, at: [15.5, 2.5], speed: 3 }
script:
  - { time: 6, run: goto target 20.5 9.5 }
expect:
  - { never: 6, event: shot }
  - { after: 1, always: 5, entity: mate, key: { LastKnownPosition: [15.5, 2.5] } }
  - after: 6
    within: 5
    entity: finder
    event: task
    with: { task: GruntFoundEnemy }
    then:
      - { never: 1.1, event: shot }
      - { within: 2, entity: finder, event: shot }
      - { within: 2, entity: mate, key: { LastKnownPosition: { not: [15.5, 2.5] } } }
  - { within: 16, event: task, with: { task: GruntFoundEnemy }, count: 1 }
