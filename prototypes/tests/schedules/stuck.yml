# Two schedules that jump to each other, and a task that never ends. Both are flagged, and no one else suffers.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      ################
spawn:
  - { proto: Looper, name: looper, at: [1.5, 1.5] }
  - { proto: Statue, name: statue, at: [1.5, 5.5] }
  - { proto: Shambler, at: [5.5, 3.5] }
  - { proto: Dummy, name: prey, at: [13.5, 3.5] }
expect:
  - { within: 2, entity: looper, event: flagged, with: { flag: looping, message: { contains: "Ping, Pong" } } }
  - { within: 60, entity: looper, event: task, with: { cause: jump }, count: { above: 2900, atMost: 3000 } }
  - { never: 10, entity: statue, event: taskFailed }
  - {
      within: 11,
      entity: statue,
      event: flagged,
      with: { flag: timedOut, message: { contains: TurnOperator in AboutTurn } },
    }
  - { within: 11, entity: statue, event: task, with: { task: Cower, cause: TaskFailed } }
  - { within: 10, entity: prey, life: dead }
