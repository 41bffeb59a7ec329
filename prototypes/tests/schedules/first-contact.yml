# Only the leader faces the door. The squad shares its enemy; the leader signals and suppresses, and the rest hide.
# Against the next intruder there is no signal.
prototypes: [cast.yml]
grids:
  - tiles: |
      ########################
      #......................#
      #......#...............#
      ###....#...............#
      #......#...............#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......#...............#
      #......#...............#
      #......#...............#
      #......................#
      ########################
spawn:
  - { proto: Gunner, name: leader, at: [6.5, 7.5] }
  - { proto: Gunner, name: a, at: [4.5, 5.5], facing: 180 }
  - { proto: Gunner, name: b, at: [4.5, 9.5], facing: 180 }
  - { proto: Gunner, name: c, at: [3.5, 7.5], facing: 180 }
script:
  - { time: 1, run: spawn Intruder 21.5 7.5 first }
  - { time: 5, run: despawn first }
  - { time: 16, run: spawn Intruder 22.5 7.5 second }
expect:
  - { after: 1, within: 0.3, proto: Gunner, count: all, key: { Enemy: first } }
  - after: 1
    within: 0.3
    entity: leader
    task: GruntSignalSuppress
    then:
      - { within: 0.2, entity: leader, inspect: { schedules.activity: Signal } }
      - { never: 1, event: shot }
      - { within: 2.6, entity: leader, event: shot, count: { atLeast: 12 } }
  - { after: 1, within: 0.5, proto: Gunner, count: 3, task: GruntTakeCover }
  - { after: 1, within: 5, entity: a, key: { InCover: true } }
  - { after: 16, within: 2, entity: leader, task: GruntSuppress }
  - { after: 5, never: 16, event: task, with: { task: GruntSignalSuppress } }
