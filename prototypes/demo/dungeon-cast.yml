# Two bands of soldiers, and what they live on. The fallen come back, and so do the vermin, with their loot.

- { type: npcFaction, id: Reds, hostile: [Blues, Vermin] }
- { type: npcFaction, id: Blues, hostile: [Reds, Vermin] }
- { type: npcFaction, id: Vermin, hostile: [Reds, Blues] }

- type: plannerRole
  id: Freebooter
  goals: [OpenDoor, Reload, Evade, Survive, Resupply, Upgrade, SupplyMate, IncreaseWealth]
  personality: { Greed: [0.7, 1.5], Aggression: [0.7, 1.3], Caution: [0.7, 1.5], Curiosity: [0.7, 1.3] }
  healthCost: Caution * clamp(0.7 * maxHealth / health, 1, 4)

- type: entity
  id: RedFreebooter
  parent: Soldier
  components:
    - { type: NpcFactionMember, factions: [Reds] }
    - { type: NPCRetaliation, attackMemoryLength: 60 }
    - { type: Subgoals, role: Freebooter }
    - { type: Respawn, after: 90 }
    - { type: Glyph, character: R }

- type: entity
  id: BlueFreebooter
  parent: RedFreebooter
  components:
    - { type: NpcFactionMember, factions: [Blues] }
    - { type: Glyph, character: B }

- type: entity
  id: Ghoul
  parent: Xeno
  components:
    - { type: Body, speed: 3 }
    - { type: Health, max: 50 }
    - { type: MeleeWeapon, damage: 8 }
    - { type: NpcFactionMember, factions: [Vermin] }
    - { type: NPCRetaliation, attackMemoryLength: 60 }
    - { type: Bounty, amount: 20 }
    - { type: Inventory, items: [Goblet, CarbineRounds] }
    - { type: Respawn, after: 90 }
    - { type: Glyph, character: g }

- type: entity
  id: Fence
  parent: Merchant
  components:
    - type: Inventory
      items:
        [
          CarbineRounds,
          CarbineRounds,
          CarbineRounds,
          CarbineRounds,
          CarbineRounds,
          CarbineRounds,
          HeavyCarbine,
          HeavyCarbine,
        ]

- type: entity
  id: Strongbox
  parent: Chest
  components:
    - { type: Inventory, items: [Goblet, Trinket, CarbineRounds] }
    - { type: Purse, money: 25 }

- type: entity
  id: Treasury
  parent: Chest
  components:
    - { type: Coffer, guess: 80 }
    - { type: Inventory, items: [Jewel, Jewel, Goblet, HandGrenade] }
    - { type: Purse, money: 100 }
