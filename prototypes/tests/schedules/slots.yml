# Of five with a clear shot, two at most shoot at once, and the rest look for cover.
prototypes: [cast.yml]
grids:
  - tiles: |
      ########################
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      ########################
spawn:
  - { proto: Gunner, name: leader, at: [8.5, 11.5] }
  - { proto: Gunner, name: a, at: [11.5, 5.5], facing: 45 }
  - { proto: Gunner, name: b, at: [11.5, 17.5], facing: -45 }
  - { proto: Gunner, name: c, at: [17.5, 2.5], facing: 90 }
  - { proto: Gunner, name: d, at: [17.5, 20.5], facing: -90 }
  - { proto: Target, at: [17.5, 11.5] }
expect:
  - {
      after: 4,
      always: 30,
      proto: Gunner,
      count: { atMost: 2 },
      inspect: { schedules.schedule: { oneOf: [GruntRangeAttack1A, GruntRangeAttack1B] } },
    }
  - {
      after: 4,
      within: 3,
      proto: Gunner,
      count: 2,
      inspect: { schedules.schedule: { oneOf: [GruntRangeAttack1A, GruntRangeAttack1B] } },
    }
  - { after: 4, within: 3, event: task, with: { task: GruntTakeCover, rule: giveWay } }
  - { after: 4, within: 3, event: task, with: { task: GruntCombatFail } }
