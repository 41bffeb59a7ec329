# A suppressing grunt keeps firing when its target hides and a nemesis appears. It changes enemy in the next schedule,
# and goes back to the first when the nemesis is dead.
prototypes: [cast.yml]
grids:
  - legend: { "|": Partition }
    tiles: |
      ########################
      #.............#........#
      #.............#........#
      #.............#........#
      #.............#........#
      #......................#
      #......................#
      #......................#
      #||#...................#
      #..#...................#
      #..#...................#
      #..#...................#
      ########################
spawn:
  - { proto: Hunter, name: grunt, at: [2.5, 5.5], blackboard: { Squad: red, SquadLeader: true } }
  - { proto: Hunter, at: [1.5, 10.5], blackboard: { Squad: red } }
  - { proto: Target, name: target, at: [15.5, 5.5], speed: 6 }
script:
  - { time: 0.7, run: goto target 15.5 1.5 }
  - { time: 1.2, run: spawn Nemesis 12.5 9.5 nemesis }
  - { time: 5, run: damage nemesis 100000 }
expect:
  - { after: 0.6, always: 1.6, entity: grunt, task: GruntSuppress, key: { Enemy: target } }
  - { after: 1.6, within: 0.6, entity: grunt, event: shot, inspect: { conditions: { contains: Occluded } } }
  - { after: 2.2, within: 1, entity: grunt, key: { Enemy: nemesis } }
  - { after: 5, within: 0.3, entity: grunt, event: newEnemy, with: { target: target } }
