- type: entity
  id: Hero
  parent: Player
  components:
    - { type: Mana, current: 40 }

- type: entity
  id: Rat
  parent: Wanderer
  components:
    - { type: Respawn, after: 5 }
