- type: entity
  id: Defender
  parent: Grunt
  components: &defender
    - { type: Health, max: 100 }
    - { type: Blackboard, values: { Squad: garrison, NavJump: true } }
    - { type: Respawn, after: 20 }

- { type: entity, id: ShotgunDefender, parent: ShotgunGrunt, components: *defender }

- type: entity
  id: Raider
  parent: Xeno
  components:
    - { type: Respawn, after: 8 }
    - type: HTN
      rootTask: { task: Raid }
      blackboard: { VisionRadius: 14, Downstairs: [10, 17, 0], Upstairs: [18, 14, 3.2] }

# It goes for whoever it can smell, and otherwise searches both floors.
- type: htnCompound
  id: Raid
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
        - !type:HTNPrimitiveTask
          operator: !type:PatrolOperator { postKeys: [Upstairs, Downstairs] }
