# Of a squad only the leader walks up to the body and dances. So does a loner, until it is hit.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      ####################
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      ####################
spawn:
  - { proto: Gunner, name: leader, at: [5.5, 6.5] }
  - { proto: Gunner, name: a, at: [3.5, 2.5] }
  - { proto: Gunner, name: b, at: [3.5, 10.5] }
  - { proto: Target, name: body, at: [12.5, 6.5] }
  - { proto: Gunner, name: loner, at: [7.5, 16.5] }
  - { proto: Target, name: other, at: [12.5, 16.5] }
script:
  - { time: 3, run: damage body 100000 }
  - { time: 3, run: damage other 100000 }
  - { time: 8, run: damage loner 1 }
expect:
  - {
      after: 3,
      within: 9,
      entity: leader,
      near: body,
      distance: 2.3,
      task: GruntVictoryDance,
      inspect: { schedules.activity: VictoryDance },
    }
  - { after: 3, within: 5, entity: loner, near: other, distance: 2.3, inspect: { schedules.activity: VictoryDance } }
  - { after: 8, within: 0.2, entity: loner, event: task, with: { cause: LightDamage } }
  - { after: 3, within: 3, event: task, with: { task: GruntFail, scheduleType: VictoryDance }, count: 2 }
  - { within: 14, event: task, with: { task: GruntVictoryDance }, count: 2 }
