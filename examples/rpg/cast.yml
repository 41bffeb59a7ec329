- { type: npcFaction, id: Heroes }
- { type: npcFaction, id: Beasts, hostile: [Heroes] }

- type: entity
  id: Hero
  parent: Walker
  components:
    - { type: Observer }
    - { type: NpcFactionMember, factions: [Heroes] }
    - { type: MeleeWeapon, damage: 12, attackRate: 1.5 }
    - { type: Recovery, perSecond: 4 }
    - { type: Inventory, capacity: 12 }
    - { type: Purse }
    - { type: Mana }
    - { type: Experience }
    - { type: Sheet }

- { type: entity, id: Fireball }

- type: entity
  id: Elder
  components:
    - { type: Body, speed: 0 }
    - { type: QuestGiver, quarry: Wolf, count: 2, coins: 50, xp: 60 }

- type: entity
  id: Trader
  components:
    - { type: Body, speed: 0 }
    - { type: Vendor, sellsAt: 1 }
    - { type: Inventory, capacity: 64 }
    - { type: Purse, money: 1000 }
    - { type: Shop, wares: [Potion, Shield] }

- { type: entity, id: Potion, components: [{ type: Goods, worth: 10 }] }
- { type: entity, id: Shield, components: [{ type: Goods, worth: 30 }, { type: Armour, melee: 0.5 }] }

- type: entity
  id: Cub
  components:
    - { type: Body, radius: 0.25, speed: 4 }
    - { type: Health, max: 40 }
    - { type: MeleeWeapon, damage: 3 }
    - { type: NpcFactionMember, factions: [Beasts] }
    - { type: Prize, xp: 0 }
    - { type: Sheet }
    - type: HTN
      rootTask: Prowl
      blackboard: { VisionRadius: 6, IdleRange: 3, HomeRange: 3, MinimumIdleTime: 1, MaximumIdleTime: 3 }

- type: entity
  id: Wolf
  parent: Cub
  components:
    - { type: Body, radius: 0.35 }
    - { type: Health, max: 50 }
    - { type: MeleeWeapon, damage: 6 }
    - { type: Prize, xp: 25 }
    - { type: Bounty, amount: 5 }
    - { type: Respawn, after: 20 }

- type: entity
  id: Greymaw
  parent: Wolf
  components:
    - { type: Body, radius: 0.45, speed: 3 }
    - { type: Health, max: 300 }
    - { type: MeleeWeapon, damage: 10 }
    - { type: Prize, xp: 300 }
    - { type: Bounty, amount: 100 }
    - { type: Respawn, after: 60 }
    - { type: Boss }
    - { type: HTN, rootTask: Reign }

# Fights what it sees. Otherwise it goes back to its den, and roams there.
- type: htnCompound
  id: Prowl
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:UtilityOperator { proto: EnemiesInSight } }
        - !type:HTNCompoundTask { task: CloseIn }
        - !type:HTNPrimitiveTask
          operator: !type:MeleeOperator { targetKey: Target }
          services: [!type:UtilityService { proto: EnemiesInSight, key: Target }]
    - preconditions: [!type:CoordinatesNotInRangePrecondition { targetKey: Home, rangeKey: HomeRange }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:MoveToOperator { targetKey: Home, removeKeyOnFinish: false } }
    - tasks: [!type:HTNCompoundTask { task: Roam }]

# At half health it calls its cubs. From then on it also stamps, after a second's warning.
- type: htnCompound
  id: Reign
  branches:
    - preconditions: [!type:HealthPrecondition { atMost: 150 }, !type:PhasePrecondition { phase: 1 }]
      tasks: [!type:HTNPrimitiveTask { operator: !type:EnrageOperator { calls: Cub, count: 2 } }]
    - preconditions: [!type:PhasePrecondition { phase: 2 }, !type:StampReadyPrecondition {}]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:UtilityOperator { proto: EnemiesInSight } }
        - !type:HTNPrimitiveTask { operator: !type:StampOperator { radius: 3, damage: 25, warning: 1, every: 6 } }
    - tasks: [!type:HTNCompoundTask { task: Prowl }]
