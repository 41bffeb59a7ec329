grids:
  - id: yard
    tiles: |
      ############
      #..........#
      #..........#
      #..........#
      ############
spawn:
  - { proto: Wanderer, name: bob, at: [8.5, 2.5] }
