prototypes: [npcs]
grids:
  - id: yard
    tiles: |
      ############
      #..........#
      #..........#
      #..........#
      ############
spawn:
  - { proto: Rat, at: [8.5, 2.5] }
