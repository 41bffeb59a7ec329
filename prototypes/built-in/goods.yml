# Things to loot, trade and lock away. None is another's parent, so a game that has one of these ids replaces only that one.

- type: entity
  id: Carbine
  components:
    - { type: Goods, worth: 40 }
    - { type: Gun, damage: 8, fireRate: 4, spread: 8, projectileSpeed: 60, loudness: 14 }
    - { type: BallisticAmmoProvider, capacity: 12, whitelist: { tags: [CarbineRounds] } }
    - { type: Glyph, character: "}" }

- type: entity
  id: HeavyCarbine
  components:
    - { type: Goods, worth: 90 }
    - { type: Gun, damage: 12, fireRate: 4, spread: 6, projectileSpeed: 60, loudness: 18 }
    - { type: BallisticAmmoProvider, capacity: 18, whitelist: { tags: [CarbineRounds] } }
    - { type: Glyph, character: "]" }

- type: entity
  id: CarbineRounds
  components:
    - { type: Goods, worth: 12 }
    - { type: Ammo, count: 36 }
    - { type: Tag, tags: [CarbineRounds] }
    - { type: Glyph, character: ":" }

- type: entity
  id: Trinket
  components:
    - { type: Goods, worth: 10 }
    - { type: Glyph, character: "'" }

- type: entity
  id: Goblet
  components:
    - { type: Goods, worth: 30, weight: 2 }
    - { type: Glyph, character: "!" }

- type: entity
  id: Jewel
  components:
    - { type: Goods, worth: 60 }
    - { type: Glyph, character: "$" }

- type: entity
  id: HandGrenade
  components:
    - { type: Goods, worth: 15 }
    - { type: Bomb, damage: 60, radius: 4, fuse: 2 }
    - { type: Glyph, character: o }

- type: entity
  id: Rattle
  components:
    - { type: Goods, worth: 2 }
    - { type: Decoy, loudness: 16 }
    - { type: Glyph, character: "?" }

- type: entity
  id: BrassKey
  components:
    - { type: Goods, worth: 0, weight: 0 }
    - { type: DoorKey, opens: brass }
    - { type: Glyph, character: k }

- type: entity
  id: IronKey
  components:
    - { type: Goods, worth: 0, weight: 0 }
    - { type: DoorKey, opens: iron }
    - { type: Glyph, character: k }

- type: entity
  id: Chest
  components:
    - { type: Coffer }
    - { type: Glyph, character: "&" }

- type: entity
  id: Merchant
  components:
    - { type: Body, speed: 0 }
    - { type: Health, max: 100 }
    - { type: Vendor }
    - { type: Purse, money: 5000 }
    - type: Inventory
      capacity: 256
      items: [CarbineRounds, CarbineRounds, CarbineRounds, CarbineRounds, HandGrenade, HandGrenade, HeavyCarbine]
    - { type: Glyph, character: V }

- type: entity
  id: WoodenDoor
  components:
    - { type: Health, max: 60 }
    - { type: Fixture, opaque: true }
    - { type: Door, closeAfter: 0 }
    - { type: Glyph, character: "+" }

- type: entity
  id: BrassDoor
  components:
    - { type: Health, max: 60 }
    - { type: Fixture, opaque: true }
    - { type: Door, closeAfter: 0, lock: brass, locked: true }
    - { type: Glyph, character: L }

- type: entity
  id: IronDoor
  components:
    - { type: Fixture, opaque: true }
    - { type: Door, closeAfter: 0, lock: iron, locked: true, pryTime: 0 }
    - { type: Glyph, character: L }
