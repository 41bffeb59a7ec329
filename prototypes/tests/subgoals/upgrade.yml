# It can afford a better gun, so it buys one and wields it.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################
      #..............#
      #..............#
      ################
spawn:
  - { proto: Rich, name: ann, at: [1.5, 1.5] }
  - { proto: Merchant, at: [12.5, 2.5] }
expect:
  - { within: 6, entity: ann, event: traded, with: { item: HeavyCarbine, amount: -135 } }
  - { within: 6, entity: ann, event: equipped }
