# The leader's death dissolves the squad: all three shoot at once, and none is told where the enemy is.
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
  - { proto: Target, at: [17.5, 11.5] }
script:
  - { time: 4, run: damage leader 1000 }
expect:
  - { after: 1, always: 2.9, entity: a, inspect: { squad.leader: leader } }
  - { after: 4, within: 0.2, entity: leader, event: squadDissolved }
  - { after: 4, within: 0.3, event: spawned, with: { proto: Rifle } }
  - { after: 4.2, always: 5, proto: Gunner, count: all, inspect: { squad: null } }
  - {
      after: 4,
      within: 3,
      proto: Gunner,
      count: 3,
      inspect: { schedules.schedule: { oneOf: [GruntRangeAttack1A, GruntRangeAttack1B] } },
    }
