prototypes: [npcs]
grids:
  - id: house
    tiles: |
      ################
      #......#.......#
      #......+.......#
      #......#.......#
      ################
spawn:
  - { proto: Crew, name: ann, at: [2.5, 2.5] }
  - { proto: Dog, name: rex, at: [13.5, 1.5], blackboard: { FollowTarget: ann } }
