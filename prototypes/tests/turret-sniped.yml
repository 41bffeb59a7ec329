# A turret that is shot from beyond its range turns to the attacker, and spins again once that is dead.
grids:
  - tiles: "...................."
spawn:
  - { proto: Turret, name: turret, at: [0.5, 0.5], facing: 180 }
  - { proto: Player, name: player, at: [18.5, 0.5], blackboard: { RangedRange: 20 } }
script:
  - { time: 0, run: attack player turret }
  - { time: 4, run: damage player 100 }
expect:
  - { after: 3, always: 1, entity: turret, task: PauseOperator, inspect: { facing: { above: -1, below: 1 } } }
  - { after: 4, within: 4, entity: turret, event: task, with: { task: RotateToTargetOperator } }
  - { never: 8, entity: turret, event: shot }
