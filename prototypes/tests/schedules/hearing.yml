# Gunfire carries 12 m, through walls. A grunt that hears it turns, is alert with no enemy, and is idle 20 s after it has looked.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################################
      #....#...............#.........#
      #....#...............#.........#
      #....#...............#.........#
      ################################
spawn:
  - { proto: Grunt, name: near, at: [1.5, 2.5], facing: 180 }
  - { proto: Grunt, name: far, at: [25.5, 2.5] }
script:
  - { time: 1, run: sound Combat 11.5 2.5 12 0.3 }
expect:
  - after: 1
    within: 0.3
    entity: near
    event: task
    with: { task: AlertFace, cause: HearSound, state: Alert }
    then:
      - {
          within: 4,
          entity: near,
          task: AlertStand,
          key: { Enemy: null },
          inspect: { facing: { above: -0.1, below: 0.1 } },
        }
      - { always: 19.5, entity: near, inspect: { schedules.state: Alert } }
      - { within: 1.5, entity: near, inspect: { schedules.state: Idle } }
  - { after: 0.5, always: 22, entity: far, task: IdleStand, inspect: { schedules.state: Idle } }
