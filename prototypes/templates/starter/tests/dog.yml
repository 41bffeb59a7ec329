# The dog waits while its owner is near, and follows her through the door.
prototypes: [../npcs]
grids:
  - tiles: |
      ################
      #......#.......#
      #......+.......#
      #......#.......#
      ################
spawn:
  - { proto: Walker, name: ann, at: [2.5, 2.5] }
  - { proto: Dog, name: rex, at: [1.5, 1.5], blackboard: { FollowTarget: ann } }
script:
  - { time: 2, run: goto ann 13.5 2.5 }
expect:
  - { always: 2, entity: rex, near: [1.5, 1.5] }
  - { within: 10, entity: rex, in: [8, 1, 7, 3], near: ann, distance: 4 }
  - { within: 10, entity: rex, event: said, with: { text: Woof! } }
  - { never: 10, event: moveFailed }
