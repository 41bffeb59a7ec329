# Six go up one ladder and six come down it. They take turns, and no one gives up.
grids:
  - id: ground
    tiles: &floor |
      ############
      #..........#
      #..........#
      #..........#
      #..........#
      ############
  - { id: loft, origin: [0, 0, 3], tiles: *floor }
links:
  - { id: ladder, from: [6.5, 1.5, 0], to: [7.5, 1.5, 3], needs: climb, seconds: 1 }
spawn:
  - { proto: Crew, count: 6, in: [1, 1, 3, 4], z: 0, blackboard: { FollowTarget: [9.5, 3.5, 3], FollowRange: 3 } }
  - { proto: Crew, count: 6, in: [1, 1, 3, 4], z: 3, blackboard: { FollowTarget: [9.5, 3.5, 0], FollowRange: 3 } }
expect:
  - { never: 11, event: crossedLink, count: 12 }
  - { within: 18, event: crossedLink, with: { link: ladder }, count: 12 }
  - { never: 18, event: moveFailed }
