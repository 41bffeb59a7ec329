grids:
  - tiles: |
      ######
      #....#
      #....#
      ######
portals:
  - { id: stairs, from: [4.5, 2.5], to: [39.5, 9.5], world: keep }
