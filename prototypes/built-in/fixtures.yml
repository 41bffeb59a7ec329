# What the tile characters + L w t _ stand for, and parts for a grid's legend. A game may well have a Door, a Window or a
# Table of its own that is no fixture of ours, so each has a stock form that the tiles and the others fall back on.

- { type: entity, id: Door, parent: StockDoor }
- { type: entity, id: LockedDoor, parent: StockLockedDoor }
- { type: entity, id: Window, parent: StockWindow }
- { type: entity, id: Table, parent: StockTable }
- { type: entity, id: Barricade, parent: StockBarricade }

- type: entity
  id: StockDoor
  components:
    - { type: Fixture, opaque: true }
    - { type: Door }
    - { type: Glyph, character: "+" }

- type: entity
  id: StockLockedDoor
  parent: [Door, StockDoor]
  components:
    - { type: Door, locked: true }
    - { type: Glyph, character: L }

- type: entity
  id: SecurityAirlock
  parent: [Door, StockDoor]
  components:
    - { type: Door, access: [Security], pryTime: 4 }
    - { type: Glyph, character: A }

- type: entity
  id: StockWindow
  components:
    - { type: Health, max: 50 }
    - { type: Fixture }
    - { type: Glyph, character: w }

- type: entity
  id: StockTable
  components:
    - { type: Fixture, climbTime: 0.5, low: true }
    - { type: Glyph, character: t }

# Low cover that cannot be climbed or broken.
- type: entity
  id: StockBarricade
  components:
    - { type: Fixture, low: true }
    - { type: Glyph, character: "_" }

# It stops bodies, sight and shots, but grenades go over it.
- type: entity
  id: Partition
  components:
    - { type: Fixture, opaque: true, openTop: true }
    - { type: Glyph, character: "|" }

# A windoor is a glass door along one edge of a tile, a quarter of a tile thick.
- { type: entity, id: Windoor, abstract: true, parent: StockWindoor }

- type: entity
  id: StockWindoor
  abstract: true
  components:
    - { type: Health, max: 50 }
    - { type: Door }
    - { type: Glyph, character: "=" }

- type: entity
  id: WindoorNorth
  parent: [Windoor, StockWindoor]
  components: [{ type: Fixture, shape: [0, 0, 1, 0.25] }]

- type: entity
  id: WindoorSouth
  parent: [Windoor, StockWindoor]
  components: [{ type: Fixture, shape: [0, 0.75, 1, 0.25] }]

- type: entity
  id: WindoorWest
  parent: [Windoor, StockWindoor]
  components: [{ type: Fixture, shape: [0, 0, 0.25, 1] }]

- type: entity
  id: WindoorEast
  parent: [Windoor, StockWindoor]
  components: [{ type: Fixture, shape: [0.75, 0, 0.25, 1] }]
