# Hit by what it cannot make an enemy of, a monster hides if that came from ahead, and otherwise flinches and turns.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################
      #..........#...#
      #..........#...#
      #..........#...#
      #..............#
      #..............#
      ################
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      ################
spawn:
  - { proto: Sniper, at: [1.5, 4.5] }
  - { proto: Chimera, name: facing, at: [8.5, 4.5], facing: 180 }
  - { proto: Sniper, at: [1.5, 9.5] }
  - { proto: Chimera, name: away, at: [8.5, 9.5], blackboard: { AwaitsTrigger: true } }
expect:
  - {
      within: 5,
      entity: facing,
      task: TakeCoverFromOrigin,
      then: [{ within: 5, entity: facing, key: { InCover: true }, in: [12, 1, 3, 4] }],
    }
  - { within: 5, entity: away, task: AlertSmallFlinch, then: [{ within: 0.6, entity: away, task: AlertFace }] }
