# The generated levels' one fixture of their own. It lets sight through, stops shots, and cannot be broken.
- type: entity
  id: ArmouredGlass
  components:
    - { type: Fixture }
    - { type: Glyph, character: g }
