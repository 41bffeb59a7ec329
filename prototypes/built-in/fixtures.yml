# What the tile characters + L w t stand for, and parts for a grid's legend.

- type: entity
  id: Door
  components:
    - { type: Fixture, opaque: true }
    - { type: Door }
    - { type: Glyph, character: "+" }

- type: entity
  id: LockedDoor
  parent: Door
  components:
    - { type: Door, locked: true }
    - { type: Glyph, character: L }

- type: entity
  id: SecurityAirlock
  parent: Door
  components:
    - { type: Door, access: [Security], pryTime: 4 }
    - { type: Glyph, character: A }

- type: entity
  id: Window
  components:
    - { type: Health, max: 50 }
    - { type: Fixture }
    - { type: Glyph, character: w }

- type: entity
  id: Table
  components:
    - { type: Fixture, climbTime: 0.5 }
    - { type: Glyph, character: t }

# A windoor is a glass door along one edge of a tile, a quarter of a tile thick.
- type: entity
  id: Windoor
  abstract: true
  components:
    - { type: Health, max: 50 }
    - { type: Door }
    - { type: Glyph, character: "=" }

- type: entity
  id: WindoorNorth
  parent: Windoor
  components: [{ type: Fixture, shape: [0, 0, 1, 0.25] }]

- type: entity
  id: WindoorSouth
  parent: Windoor
  components: [{ type: Fixture, shape: [0, 0.75, 1, 0.25] }]

- type: entity
  id: WindoorWest
  parent: Windoor
  components: [{ type: Fixture, shape: [0, 0, 0.25, 1] }]

- type: entity
  id: WindoorEast
  parent: Windoor
  components: [{ type: Fixture, shape: [0.75, 0, 0.25, 1] }]
