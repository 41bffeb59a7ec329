# The station's people and parts. All of them come back, so that the demo stays alive.

- type: entity
  id: StationCrew
  parent: Crew
  components:
    - { type: Respawn, after: 8 }

- type: entity
  id: StationOfficer
  parent: StationCrew
  components:
    - { type: Access, tags: [Security] }
    - { type: Glyph, character: "&" }

- type: entity
  id: StationTurret
  parent: Turret
  components:
    - { type: Respawn, after: 10 }
    - { type: Glyph, character: T }

- type: entity
  id: StationXeno
  parent: Xeno
  components:
    - { type: Respawn, after: 12 }
    - { type: Glyph, character: X }

- type: entity
  id: StationWindow
  parent: Window
  components:
    - { type: Respawn, after: 20 }
