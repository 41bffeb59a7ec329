- type: entity
  id: Brawler
  parent: Wanderer
  components:
    - { type: NpcFactionMember, factions: [Defence] }

- type: htnCompound
  id: Rounds
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:PatrolOperator { posts: [First, Second, Third] }

- type: entity
  id: Patroller
  parent: Walker
  components:
    - { type: HTN, rootTask: { task: Rounds } }
