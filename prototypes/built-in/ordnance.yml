# What clients see of a grenade from its throw to its burst. What it does is up to the `Grenades` of its thrower.
- type: entity
  id: LiveGrenade
  components:
    - { type: Glyph, character: "*" }
