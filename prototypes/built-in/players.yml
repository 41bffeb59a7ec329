# The body that a server gives to each player. Every built-in fighter attacks the faction Passive.
- type: entity
  id: Player
  parent: Walker
  components:
    - { type: Observer }
    - { type: NpcFactionMember, factions: [Passive] }
    - { type: Gun, damage: 15, fireRate: 2 }
    - { type: Inventory }
    - { type: Purse }
    - { type: Blackboard, values: { NavInteract: true, NavClimb: true } }

- type: entity
  id: PlayerStart
  components:
    - { type: PlayerStart }
    - { type: Glyph, character: "^" }
