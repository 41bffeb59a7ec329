- type: entity
  id: Traced
  parent: Soldier
  components:
    - { type: Subgoals, blackboard: { TracePlans: true, NavInteract: true, RangedRange: 14, RotateSpeed: 9 } }

# It shoots what it sees, from where it stands, and mostly misses.
- type: entity
  id: Sentry
  parent: Turret
  components:
    - { type: Health, max: 200 }
    - { type: Gun, damage: 8, fireRate: 3, spread: 30, projectileSpeed: 60 }
    - { type: HTN, blackboard: { RangedRange: 16, VisionRadius: 16 } }

# It looks as dangerous as a soldier, and does only what the script tells it.
- type: entity
  id: Gunman
  parent: Walker
  components:
    - { type: Health, max: 150 }
    - { type: Gun, damage: 8, fireRate: 4 }
    - { type: NpcFactionMember, factions: [Grunt] }
    - { type: Blackboard, values: { NavInteract: true, RangedRange: 30 } }

- type: entity
  id: Lurker
  parent: Gunman
  components:
    - { type: Health, max: 60 }
    - type: HTN
      rootTask: StayDown

- type: htnCompound
  id: StayDown
  branches:
    - preconditions: [!type:KeyExistsPrecondition { key: Down }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:CrouchOperator {} }
        - !type:HTNPrimitiveTask { operator: !type:PauseOperator { seconds: 1 } }
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:PauseOperator { seconds: 0.1 } }

- type: entity
  id: Brute
  parent: Xeno
  components:
    - { type: Body, speed: 1.5 }
    - { type: Health, max: 900 }
    - { type: MeleeWeapon, damage: 10 }

- type: entity
  id: FullChest
  parent: Chest
  components:
    - { type: Inventory, items: [Goblet, Trinket] }
    - { type: Purse, money: 15 }

- type: entity
  id: Corpse
  parent: Walker
  components:
    - { type: Health, current: 0 }
    - { type: Inventory, items: [Trinket, Trinket, Trinket, Trinket, Goblet] }

- type: entity
  id: OpenBrassDoor
  parent: BrassDoor
  components:
    - { type: Door, locked: false }

- type: entity
  id: Laden
  parent: Traced
  components:
    - { type: Inventory, capacity: 6, items: [Goblet, Goblet, Goblet, Trinket, Trinket, IronKey] }

- type: entity
  id: Beaten
  parent: Traced
  components:
    - { type: Health, current: 15 }
    - { type: Hands, holding: [EmptyCarbine] }
    - { type: Inventory, items: [BrassKey] }

- type: entity
  id: EmptyCarbine
  parent: Carbine
  components:
    - { type: BallisticAmmoProvider, count: 0 }

- type: entity
  id: Raider
  parent: Soldier
  components:
    - { type: NpcFactionMember, factions: [Grunt] }

- type: entity
  id: Bombardier
  parent: Traced
  components:
    - { type: Inventory, items: [CarbineRounds, CarbineRounds, HandGrenade] }

- type: entity
  id: Quartermaster
  parent: Soldier
  components:
    - { type: Inventory, items: [CarbineRounds, CarbineRounds, CarbineRounds] }

- type: entity
  id: Spent
  parent: Traced
  components:
    - { type: Hands, holding: [EmptyCarbine] }
    - { type: Inventory, items: [] }

- type: entity
  id: Rich
  parent: Traced
  components:
    - { type: Purse, money: 200 }

# Known to be as dangerous as 25 health, and far enough off to be no threat yet.
- type: entity
  id: Trap
  components:
    - { type: Body, speed: 0 }
    - { type: Health, max: 1000 }
    - { type: MeleeWeapon, damage: 25 }
    - { type: NpcFactionMember, factions: [Grunt] }

# These two can trade shots for a minute.
- type: entity
  id: Stayer
  parent: Traced
  components:
    - { type: Health, max: 2000 }
    - type: Inventory
      items: [CarbineRounds, CarbineRounds, CarbineRounds, CarbineRounds, CarbineRounds, CarbineRounds]

- type: entity
  id: Bunker
  parent: Sentry
  components:
    - { type: Health, max: 10000 }

- type: entity
  id: Outlaw
  parent: Dummy
  components:
    - { type: Bounty, amount: 50 }

- type: entity
  id: Thief
  parent: Dummy
  components:
    - { type: Health, max: 20 }
    - { type: Inventory, items: [Goblet] }
    - { type: Purse, money: 7 }
