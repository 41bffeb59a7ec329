# The game swings the club: the orc only decides when.
- type: remoteOperator
  id: ClubOperator
  fields: { target: key, damage: { type: number, default: 10 } }
  timeout: 2

- type: htnCompound
  id: ClubOrRoam
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: EnemiesInSight }
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { rangeKey: MeleeRange }
        - !type:HTNPrimitiveTask
          operator: !type:ClubOperator { target: Target, damage: 40 }
    - tasks:
        - !type:HTNCompoundTask { task: Roam }

- type: entity
  id: Orc
  parent: Walker
  components:
    - { type: NpcFactionMember, factions: [Xeno] }
    - { type: HTN, rootTask: { task: ClubOrRoam } }
