- type: npcFaction
  id: Red
  hostile: [Blue]

- type: npcFaction
  id: Blue
  hostile: [Red]

- type: entity
  id: RedSoldier
  parent: Soldier
  components:
    - { type: NpcFactionMember, factions: [Red] }
    - { type: Respawn, after: 20 }

- type: entity
  id: BlueSoldier
  parent: RedSoldier
  components:
    - { type: NpcFactionMember, factions: [Blue] }

- type: entity
  id: Hoard
  parent: Chest
  components:
    - { type: Inventory, items: [Goblet, Trinket, CarbineRounds] }
    - { type: Purse, money: 10 }
