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
          operator: !type:PatrolOperator { postKeys: [First, Second, Third] }

- type: entity
  id: Patroller
  parent: Walker
  components:
    - { type: HTN, rootTask: { task: Rounds } }

# Its one round is enough for a `Frail`.
- type: entity
  id: OneShotGuard
  parent: Guard
  components: [{ type: Gun, ammunition: 1, spread: 0 }]

- type: entity
  id: Frail
  parent: Dummy
  components: [{ type: Health, max: 1 }]
