# What the base rules do with no enemy: patrol, look round, visit a spot, wait for a trigger, act a script, and hang.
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
      ########################
spawn:
  - { proto: Chimera, name: sentry, at: [1.5, 1.5], blackboard: { Post1: [6.5, 1.5], Post2: [1.5, 1.5] } }
  - { proto: Chimera, name: lookout, at: [10.5, 1.5], blackboard: { LooksAround: true } }
  - { proto: Chimera, name: tinker, at: [14.5, 1.5], blackboard: { VisitsSpots: true } }
  - { proto: Workbench, name: bench, at: [18.5, 1.5], facing: 90 }
  - { proto: Chimera, name: sleeper, at: [22.5, 4.5], blackboard: { AwaitsTrigger: true } }
  - { proto: Chimera, name: actor, at: [1.5, 5.5], blackboard: { ScriptMark: [4.5, 5.5], ScriptActivity: Tinker } }
  - { proto: Chimera, name: runner, at: [1.5, 7.5], blackboard: { ScriptMark: [9.5, 7.5], ScriptHurry: true } }
  - { proto: Chimera, name: caught, at: [14.5, 7.5] }
script:
  - { time: 1, run: state actor Script }
  - { time: 1, run: state runner Script }
  - { time: 1, run: state caught Prone }
  - { time: 2, run: set caught Bitten true }
  - { time: 3, run: set sleeper AwaitsTrigger false }
  - { time: 6, run: set actor ScriptCue true }
  - { time: 6, run: damage runner 1 }
expect:
  - {
      within: 5,
      entity: sentry,
      near: [6.5, 1.5],
      task: IdleWalk,
      then: [{ within: 5, entity: sentry, near: [1.5, 1.5] }],
    }
  - { never: 2.5, entity: sentry, near: [6.5, 1.5] }
  - { within: 5, entity: lookout, inspect: { facing: { above: 2 } } }
  - {
      within: 1200,
      entity: tinker,
      near: bench,
      inspect: { schedules.activity: Tinker },
      then: [{ within: 7, entity: tinker, near: [14.5, 1.5] }],
    }
  - { after: 0.5, always: 2.4, entity: sleeper, task: IdleTrigger }
  - { after: 3, within: 5, entity: sleeper, task: IdleStand }
  - { after: 4, always: 1.9, entity: actor, near: [4.5, 5.5], task: ScriptWait, inspect: { schedules.activity: Idle } }
  - {
      after: 6,
      within: 0.3,
      entity: actor,
      inspect: { schedules.activity: Tinker },
      then: [{ within: 2.3, entity: actor, task: IdleStand }],
    }
  - { within: 5, entity: runner, near: [9.5, 7.5], task: ScriptWait }
  - { after: 6, within: 0.2, entity: runner, inspect: { schedules.state: Alert } }
  - { after: 1.2, within: 0.2, entity: caught, inspect: { schedules.activity: Grabbed } }
  - { after: 2.2, always: 20, entity: caught, task: Held, inspect: { schedules.activity: Bitten } }
