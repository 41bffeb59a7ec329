# What clients see of a grenade between its throw and its burst. Its numbers are those of the thrower's `Grenades`.
- type: entity
  id: LiveGrenade
  components:
    - { type: Glyph, character: "*" }
