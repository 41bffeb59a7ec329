# A station with a shuttle at its dock. Xenos break out of the two holds on the left; turrets guard the hall.
seed: 7
prototypes: [./cast.yml]
grids:
  - id: station
    legend:
      W: StationWindow
      A: SecurityAirlock
      "=": [WindoorNorth, WindoorSouth]
    tiles: |
      ################################################
      #.......#.........#...........#........#.......#
      #.......#..tt.....#..ttt..tt..#..tttt..#..t.t..#
      #.......L.........+...........+........A.......#
      #.......#.........#...........#........#.......#
      #############+##########+#######tt=tt#######A###
      ~~~~~~~~#......................................#
      ~~~~~~~~#......................................#
      ~~~~~~~~#.....##........##........##...........+.
      ~~~~~~~~#......................................#
      ~~~~~~~~#......................................#
      ############+####WWW####+###########+###########
      #.......#.......#...........#..................#
      #.......W.......#..t.....t..#...tt...tt...tt...#
      #.......W.......+...........+..................#
      #.......#.......#..t.....t..#...tt...tt...tt...#
      ################################################
  - id: shuttle
    origin: [58, 6]
    rotation: 90
    tiles: |
      ~#w#~
      ##.##
      #...#
      w.t.w
      #...#
      #...#
      ##+##
      ~~.~~
portals:
  - { id: dock, from: [48.5, 8.5], to: [50.5, 8.5] }
spawn:
  - { proto: StationOfficer, name: captain, at: [43.5, 3.5], blackboard: { IdleRange: 20 } }
  - {
      proto: StationOfficer,
      name: aide,
      at: [41.5, 3.5],
      blackboard: { FollowTarget: captain, FollowRange: 4, FollowCloseRange: 2 },
    }
  - { proto: StationCrew, name: cook, at: [33.5, 3.5] }
  - { proto: StationCrew, name: botanist, at: [13.5, 14.5] }
  - { proto: StationCrew, name: engineer, at: [14.5, 3.5] }
  - { proto: StationCrew, name: pilot, at: [55.5, 8.5] }
  - {
      proto: StationCrew,
      name: cadet,
      at: [53.5, 8.5],
      blackboard: { FollowTarget: pilot, FollowRange: 4, FollowCloseRange: 2 },
    }
  - { proto: StationCrew, count: 4, in: [19, 12, 28, 4] }
  - { proto: StationTurret, name: port, at: [21.5, 8.5] }
  - { proto: StationTurret, name: starboard, at: [40.5, 8.5] }
  - { proto: StationXeno, name: prier, at: [3.5, 2.5] }
  - { proto: StationXeno, name: smasher, at: [3.5, 13.5] }
  - { proto: StationXeno, at: [5.5, 14.5] }
