# What clients see of a grenade from its throw to its burst. What it does is up to the `Grenades` of its thrower.
- type: entity
  id: LiveGrenade
  components:
    - { type: Glyph, character: "*" }

# Comes down a rope, throws a grenade at any enemy far enough off, and hides while it waits to throw the next.
- type: entity
  id: Bomber
  parent: Walker
  components:
    - { type: Airborne }
    - { type: Senses, viewCone: 180 }
    - { type: Grenades }
    - { type: NpcFactionMember, factions: [Defence] }
    - type: HTN
      rootTask: { task: BombOrRoam }
      blackboard: { MinimumIdleTime: 0.5, MaximumIdleTime: 2 }

- type: htnCompound
  id: BombOrRoam
  branches:
    - preconditions:
        - !type:KeyExistsPrecondition { key: Enemy }
        - !type:CanThrowPrecondition {}
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:AimGrenadeOperator {}
        - !type:HTNPrimitiveTask
          operator: !type:ThrowGrenadeOperator {}
    - preconditions:
        - !type:AirbornePrecondition {}
      tasks:
        - !type:HTNCompoundTask { task: Pause }
    - preconditions:
        - !type:SensedPrecondition { all: [SeeEnemy] }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:FindCoverOperator {}
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { targetKey: Cover, rangeKey: MovementRangeClose }
        - !type:HTNCompoundTask { task: Pause }
    - preconditions:
        - !type:KeyNotExistsPrecondition { key: LastAttacker, held: true }
      tasks:
        - !type:HTNCompoundTask { task: Roam }
    # Hurt, and with no cover, it goes to where it can throw, and watches its attacker.
    - preconditions:
        - !type:TargetWithinPrecondition { targetKey: LastAttacker, maxRange: 10 }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:FindRetreatOperator { threatKey: LastAttacker, distance: 6 }
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { targetKey: Retreat, rangeKey: MovementRangeClose }
    - preconditions:
        - !type:TargetWithinPrecondition { targetKey: LastAttacker, minRange: 30 }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { targetKey: LastAttacker, rangeKey: RangedRange, removeKeyOnFinish: false }
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:PauseOperator { seconds: 1, facingKey: LastAttacker }

- type: entity
  id: LauncherBomber
  parent: Bomber
  components:
    - { type: Grenades, launcher: true, cooldown: 2, maxCooldown: 5 }
