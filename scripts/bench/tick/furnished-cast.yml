- { type: npcFaction, id: Town, hostile: [Outlaw] }
- { type: npcFaction, id: Outlaw, hostile: [Town] }

# As FightOrRoam, but one trip in ten crosses the level.
- type: htnCompound
  id: FightOrTravel
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:UtilityOperator { proto: EnemiesInSight } }
        - !type:HTNCompoundTask { task: CloseIn }
        - !type:HTNPrimitiveTask
          operator: !type:MeleeOperator { targetKey: Target }
          services: [!type:UtilityService { proto: EnemiesInSight, key: Target }]
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:PickAccessibleOperator { rangeKey: IdleRange } }
        - !type:HTNPrimitiveTask { operator: !type:SometimesFarOperator { share: 0.1 } }
        - !type:HTNPrimitiveTask { operator: !type:MoveToOperator {} }
        - !type:HTNCompoundTask { task: Pause }

- type: entity
  id: Townsman
  parent: Wanderer
  components:
    - { type: HTN, rootTask: FightOrTravel }
    - { type: NpcFactionMember, factions: [Town] }
    - { type: Respawn, after: 5 }

- { type: entity, id: Outlaw, parent: Townsman, components: [{ type: NpcFactionMember, factions: [Outlaw] }] }
- { type: entity, id: RedTraveller, parent: Townsman, components: [{ type: NpcFactionMember, factions: [Red] }] }
- { type: entity, id: BlueTraveller, parent: Townsman, components: [{ type: NpcFactionMember, factions: [Blue] }] }
