- type: htnCompound
  id: ShootOrSpin
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: EnemiesInLineOfFire }
        - !type:HTNPrimitiveTask
          preconditions:
            - !type:TargetInLOSPrecondition { rangeKey: RangedRange }
          operator: !type:GunOperator { targetKey: Target, requireLOS: true, opaqueKey: true }
          services:
            - !type:UtilityService { proto: EnemiesInLineOfFire, key: Target }
    - preconditions:
        - !type:KeyNotExistsPrecondition { key: LastAttacker, held: true }
      tasks:
        - !type:HTNCompoundTask { task: Spin }
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:PauseOperator { seconds: 2, facingKey: LastAttacker }

# Makes sure that there is a way to Target, then closes in and strikes, backing off between blows.
- type: htnCompound
  id: CloseIn
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator:
            !type:MoveToOperator { rangeKey: MeleeRange, pathfindKey: TargetPathfind, shutdownState: PlanFinished }
        - !type:HTNPrimitiveTask
          operator: !type:JukeOperator { jukeType: Away }

- type: htnCompound
  id: FightOrRoam
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: EnemiesInSight }
        - !type:HTNCompoundTask { task: CloseIn }
        - !type:HTNPrimitiveTask
          operator: !type:MeleeOperator { targetKey: Target }
          services:
            - !type:UtilityService { proto: EnemiesInSight, key: Target }
    - tasks:
        - !type:HTNCompoundTask { task: Roam }

- type: htnCompound
  id: HuntOrRoam
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: EnemiesByScent }
        - !type:HTNCompoundTask { task: CloseIn }
        - !type:HTNPrimitiveTask
          operator: !type:MeleeOperator { targetKey: Target }
          services:
            - !type:UtilityService { proto: EnemiesByScent, key: Target }
    - tasks:
        - !type:HTNCompoundTask { task: Roam }
