# The base rules pick among four attacks by range, and deal with an enemy that is out of reach, lost or behind.
prototypes: [cast.yml]
grids:
  - tiles: |
      ########################
      #......................#
      ########################
      #......................#
      ########################
      #......................#
      ########################
      #......................#
      ########################
      #....#......~..........#
      #....#......~..........#
      #...........~..........#
      #...........~..........#
      #...........~..........#
      ########################
      #....#......#..........#
      #....#......#..........#
      #...........#..........#
      #...........#..........#
      #...........#..........#
      ########################
      #...........#..........#
      #...........#..........#
      #...........#..........#
      #...........#..........#
      #...........#..........#
      ########################
      #......................#
      #......................#
      #......................#
      ########################
spawn:
  - { proto: Chimera, name: far, at: [1.5, 1.5] }
  - { proto: Dummy, name: victim, at: [15.5, 1.5] }
  - { proto: Chimera, name: middling, at: [1.5, 3.5] }
  - { proto: Target, at: [6.5, 3.5] }
  - { proto: Chimera, name: near, at: [1.5, 5.5] }
  - { proto: Target, at: [3.2, 5.5] }
  - { proto: Chimera, name: touching, at: [1.5, 7.5] }
  - { proto: Target, at: [2.5, 7.5] }
  - { proto: Shambler, name: thwarted, at: [2.5, 9.5], blackboard: { Enemy: glazed } }
  - { proto: Target, name: glazed, at: [18.5, 9.5] }
  - { proto: Chimera, name: shutOut, at: [8.5, 17.5], blackboard: { Enemy: walled } }
  - { proto: Shambler, name: baffled, at: [10.5, 19.5], blackboard: { Enemy: walled } }
  - { proto: Target, name: walled, at: [18.5, 17.5] }
  - { proto: Shambler, name: seeker, at: [2.5, 23.5], blackboard: { Enemy: gone, LastKnownPosition: [6.5, 23.5] } }
  - { proto: Target, name: gone, at: [18.5, 23.5] }
  - { proto: Shambler, name: turner, at: [18.5, 28.5], blackboard: { Enemy: behind } }
  - { proto: Target, name: behind, at: [2.5, 28.5] }
script:
  - { time: 2, run: damage middling 1 }
  - { time: 3, run: damage victim 100 }
expect:
  - { within: 1, entity: far, task: RangeAttack1 }
  - { after: 3, within: 1, entity: far, task: VictoryDance }
  - { within: 1, entity: middling, task: RangeAttack2 }
  - { after: 2, within: 0.2, entity: middling, task: SmallFlinch }
  - { within: 1, entity: near, task: MeleeAttack2 }
  - { within: 1, entity: touching, task: MeleeAttack1 }
  - { within: 6, entity: thwarted, task: SeekVantage, inspect: { conditions: { contains: SeeEnemy } } }
  - { within: 2, entity: shutOut, event: task, with: { task: ChaseEnemyFailed } }
  - { within: 2, entity: baffled, task: Fail, key: { MoveFailed: true } }
  - { within: 4, entity: seeker, task: Search, near: [6.5, 23.5], distance: 1.5 }
  - { within: 1, entity: turner, task: CombatFace, then: [{ within: 2, entity: turner, task: ChaseEnemy }] }
