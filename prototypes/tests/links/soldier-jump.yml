# A soldier jumps to another platform for a jewel.
grids:
  - tiles: |
      .....~~.....
      .....~~.....
      .....~~.....
links:
  - { id: gap, from: [4.5, 1.5], to: [7.5, 1.5], needs: jump }
spawn:
  - { proto: Soldier, name: rook, at: [1.5, 1.5] }
  - { proto: Jewel, at: [10.5, 1.5] }
expect:
  - { within: 15, entity: rook, event: crossedLink, with: { link: gap } }
