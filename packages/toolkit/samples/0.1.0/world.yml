# Some of everything: the three brains, their gear, and every field of a world file.
seed: 7
tickRate: 30
capacity: 1024
prototypes: [./cast.yml]
grids:
  - id: keep
    legend: { B: BrassDoor, W: WoodenDoor, A: SecurityAirlock, "=": [WindoorNorth, WindoorSouth] }
    tiles: |
      ##########################################
      #..............#.............#...........#
      #.........._...#.............#...........#
      #..##......_...W.......t.....B...........#
      #..##..........#.............#...........#
      #..............#......##.....#...........#
      #..............w......##.....#...........#
      #......._......#.............#...........#
      ######L##############+#############A######
      #..............#.............#...........#
      #..............#.............=...........#
      #..............#.............#...........#
      ##########################################
      #........................................#
      #.............##.........................#
      #.............##............_............#
      #........................................#
      ##########################################
  - { id: lodge, file: level.tmx, walls: Stone, origin: [60, 0], rotation: 90 }
  - id: dormitory
    origin: [200, 0]
    tiles: |
      ..................................
      ..................................
  - { id: cells, origin: [0, 40], tiles: "...#...#........" }
  - id: bend
    origin: [0, 60]
    tiles: |
      ..............................
      #############################.
      ..............................
portals:
  - { id: lift, from: [40.5, 11.5], to: [58.5, 7.5] }
  - { id: stairs, from: [40.5, 9.5], to: [1.5, 1.5], world: cellar }
spawn:
  - { proto: Walker, name: ann, at: [31.5, 9.5], speed: 2, radius: 0.3, facing: 90 }
  - { proto: Pilgrim, name: pilgrim, at: [33.5, 10.5], blackboard: { Greeting: hello, Home: [33.5, 10.5] } }
  - { proto: Captain, name: captain, at: [17.5, 1.5] }
  - { proto: Soldier, name: rook, at: [19.5, 2.5] }
  - { proto: Soldier, count: 2, in: [17, 1, 5, 6] }
  - { proto: Merchant, at: [27.5, 1.5] }
  - { proto: Strongbox, count: 3, in: [24, 1, 5, 7] }
  - { proto: Jewel, count: 3, in: [17, 1, 12, 7] }
  - { proto: BrassKey, at: [26.5, 6.5] }
  - { proto: HandGrenade, at: [20.5, 3.5] }
  - { proto: Rattle, at: [20.5, 4.5] }
  - { proto: Guard, name: guard, at: [35.5, 3.5] }
  - { proto: Grunt, name: sarge, at: [2.5, 14.5], blackboard: { Squad: alpha, SquadLeader: true } }
  - { proto: LauncherGrunt, at: [2.5, 16.5], blackboard: { Squad: alpha } }
  - { proto: ShotgunGrunt, at: [4.5, 13.5], blackboard: { Squad: alpha } }
  - { proto: RappellingGrunt, at: [6.5, 15.5] }
  - { proto: Brute, count: 3, in: [24, 13, 6, 4], facing: 180 }
  - { proto: Soldier, at: [39.5, 14.5] }
  - { proto: Turret, at: [1.5, 1.5] }
  - { proto: Xeno, name: beast, at: [2.5, 10.5] }
  - { proto: Xeno, at: [13.5, 6.5] }
  - { proto: Touchy, name: touchy, at: [8.5, 2.5] }
  - { proto: Scavenger, at: [13.5, 1.5] }
  - { proto: Bomber, at: [1.5, 7.5] }
  - { proto: Pistol, at: [12.5, 1.5] }
  - { proto: Knife, at: [12.5, 2.5] }
  - { proto: Rifle, at: [13.5, 3.5] }
  - { proto: Mouse, name: mouse, at: [17.5, 9.5] }
  - { proto: Cheese, at: [19.5, 10.5] }
  - { proto: WaterBowl, at: [20.5, 11.5] }
  - { proto: Cleanbot, at: [24.5, 9.5] }
  - { proto: Spill, count: 3, in: [22, 9, 6, 3] }
  - { proto: Medibot, at: [27.5, 11.5] }
  - { proto: Crew, name: cook, at: [25.5, 11.5], blackboard: { FollowTarget: mouse } }
  - { proto: PlayerStart, at: [36.5, 11.5] }
  - { proto: Thinker, at: [37.5, 10.5] }
  - { proto: Nester, at: [38.5, 9.5] }
  - { proto: Porter, at: [30.5, 11.5] }
  - { proto: Perch, at: [34.5, 11.5] }
  - { proto: Touchy, name: doomed, at: [31.5, 11.5] }
  - { proto: Slick, at: [32.5, 11.5] }
  - { proto: Drowsy, count: 66, in: [200, 0, 34, 2] }
  - { proto: Xeno, at: [1.5, 40.5] }
  - { proto: Dummy, at: [5.5, 40.5] }
  - { proto: Trinket, name: stone, at: [9.5, 40.5] }
  - { proto: Juggler, at: [8.5, 40.5], blackboard: { Stone: stone, Aim: [14.5, 40.5] } }
  - { proto: Trinket, name: pebble, at: [0.5, 62.02] }
  - { proto: Juggler, at: [0.5, 60.64], blackboard: { Stone: pebble, Aim: [4.5, 62.5] } }
script:
  - { time: 0, run: goto ann 58.5 5.5 }
  - { time: 0, run: join Player pat }
  - { time: 0, run: damage cook 40 }
  - { time: 0, run: hunger mouse 20 }
  - { time: 0, run: thirst mouse 20 }
  - { time: 1, run: drive pat 0 -0.1 }
  - { time: 1, run: attack captain beast }
  - { time: 1, run: join Player sam }
  - { time: 1, run: possess sam touchy }
  - { time: 2, run: sound Carcass 20.5 14.5 10 30 }
  - { time: 2, run: damage doomed 100 }
  - { time: 2, run: despawn doomed }
  - { time: 600, run: "tile 5 1 #" }
expect:
  - { entity: ann, within: 20, event: crossedPortal, then: [{ entity: ann, within: 10, near: [58.5, 5.5], distance: 0.6 }] }
  - { entity: porter, after: 0.5, always: 1, life: alive, health: { atLeast: 1 }, in: [50, 0, 10, 10] }
  - { entity: pilgrim, always: 1, exists: true, key: { Greeting: hello }, inspect: { proto: Pilgrim } }
  - { proto: Drowsy, count: all, always: 5, task: { not: GunOperator } }
  - { event: said, with: { text: { contains: welcome } }, within: 5 }
  - { event: error, never: 5 }
