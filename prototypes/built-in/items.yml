# Things to pick up, eat and mop. None is another's parent, so a game that has one of these ids replaces only that one.

- type: entity
  id: Pistol
  components:
    - { type: Item }
    - { type: Gun, damage: 10, fireRate: 3 }
    - { type: BallisticAmmoProvider, capacity: 6, whitelist: { tags: [PistolRounds] } }
    - { type: Glyph, character: "}" }

- type: entity
  id: PistolRounds
  components:
    - { type: Item }
    - { type: Ammo, count: 12 }
    - { type: Tag, tags: [PistolRounds] }
    - { type: Glyph, character: ":" }

- type: entity
  id: Knife
  components:
    - { type: Item }
    - { type: MeleeWeapon, damage: 15, attackRate: 1.5 }
    - { type: Glyph, character: ")" }

- type: entity
  id: Cheese
  components:
    - { type: Item }
    - { type: Food, portions: 3 }
    - { type: Glyph, character: "," }

- type: entity
  id: WaterBowl
  components:
    - { type: Item }
    - { type: Drink, portions: 5 }
    - { type: Glyph, character: u }

- type: entity
  id: Spill
  components:
    - { type: Puddle, volume: 20 }
    - { type: Glyph, character: ";" }
