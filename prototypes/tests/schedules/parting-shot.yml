# A follower in a hard squad throws a grenade before it runs for cover.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##############################
      #..#.........................#
      #..#.........................#
      #..#.........................#
      #............................#
      #............................#
      #............................#
      #............................#
      #............................#
      #............................#
      #..#.........................#
      #..#.........................#
      #..#.........................#
      ##############################
spawn:
  - { proto: HardGrunt, name: leader, at: [6.5, 4.5] }
  - { proto: HardGrunt, name: follower, at: [6.5, 8.5] }
  - { proto: Target, at: [26.5, 6.5] }
expect:
  - within: 3
    entity: follower
    task: GruntTossGrenadeCover
    then:
      - { within: 2, entity: follower, event: threw }
      - { within: 1, entity: follower, event: task, with: { task: GruntTakeCover, cause: jump } }
