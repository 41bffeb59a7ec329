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

# Four circles of this radius hold about 5,000 NPCs at 7 m² each.
- type: entity
  id: Drowsy
  parent: Wanderer
  components:
    - { type: Sleeper, slowBeyond: 56, sleepBeyond: 56 }

- type: entity
  id: Player
  parent: Wanderer
  components:
    - { type: Observer }

- type: entity
  id: RedGrunt
  parent: Grunt
  components:
    - { type: NpcFactionMember, factions: [Red] }
    - { type: Respawn, after: 5 }

- type: entity
  id: BlueGrunt
  parent: Grunt
  components:
    - { type: NpcFactionMember, factions: [Blue] }
    - { type: Respawn, after: 5 }
