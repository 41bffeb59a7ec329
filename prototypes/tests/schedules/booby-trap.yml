# Half of the loners that are hit drop a grenade underfoot before they run for distant cover.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##############################
      #............................#
      #............................#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #.......................#....#
      #............................#
      #............................#
      ##############################
spawn:
  - { proto: Trapper, count: 16, in: [8, 2, 3, 12], facing: 180 }
  - { proto: Target, at: [1.5, 7.5] }
script:
  - { time: 1.5, run: damage 1 20 }
  - { time: 1.5, run: damage 2 20 }
  - { time: 1.5, run: damage 3 20 }
  - { time: 1.5, run: damage 4 20 }
  - { time: 1.5, run: damage 5 20 }
  - { time: 1.5, run: damage 6 20 }
  - { time: 1.5, run: damage 7 20 }
  - { time: 1.5, run: damage 8 20 }
  - { time: 1.5, run: damage 9 20 }
  - { time: 1.5, run: damage 10 20 }
  - { time: 1.5, run: damage 11 20 }
  - { time: 1.5, run: damage 12 20 }
  - { time: 1.5, run: damage 13 20 }
  - { time: 1.5, run: damage 14 20 }
  - { time: 1.5, run: damage 15 20 }
  - { time: 1.5, run: damage 16 20 }
expect:
  - within: 4
    proto: Trapper
    count: any
    task: GruntGrenadeCover
    inspect: { schedules.activity: DropGrenade }
    then:
      - { within: 1, event: threw }
      - { within: 6, proto: Trapper, count: any, task: GruntWaitInCover, in: [25, 1, 4, 14] }
