# A grenade's last second sends a grunt that waits in cover running, with a shout. With nowhere to run, it cowers.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##################################
      #...............#................#
      #...............#................#
      #...............#................#
      #...............#................#
      #................................#
      #................................#
      #................................#
      ##################################
      #.......##########################
      #.......##########################
      #.......##########################
      #.......##########################
      #.......##########################
      #.......##########################
      ##################################
spawn:
  - { proto: Waiter, name: runner, at: [5.5, 3.5] }
  - { proto: Mine, name: one, at: [2.5, 3.5] }
  - { proto: Waiter, name: trapped, at: [5.5, 12.5] }
  - { proto: Mine, name: two, at: [2.5, 12.5] }
script:
  - { time: 1, run: set one Cue true }
  - { time: 1, run: set two Cue true }
expect:
  - {
      after: 1,
      within: 0.5,
      entity: runner,
      event: task,
      with: { task: GruntTakeCoverFromBestSound, cause: HearDanger },
    }
  - { after: 1, within: 0.5, entity: runner, event: said, with: { text: Grenade! } }
  - { within: 6, entity: runner, key: { InCover: true }, near: one, distance: { atLeast: 12 } }
  - { after: 1, within: 0.7, entity: trapped, task: Cower, inspect: { schedules.activity: Cower } }
