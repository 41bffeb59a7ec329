- { type: npcFaction, id: Red, hostile: [Blue] }
- { type: npcFaction, id: Blue, hostile: [Red] }

- type: entity
  id: RedFighter
  parent: Wanderer
  components:
    - { type: NpcFactionMember, factions: [Red] }
    - { type: Respawn, after: 5 }

- type: entity
  id: BlueFighter
  parent: Wanderer
  components:
    - { type: NpcFactionMember, factions: [Blue] }
    - { type: Respawn, after: 5 }
