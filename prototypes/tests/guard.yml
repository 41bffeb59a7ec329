# A guard stands its post, breaks off its round to fight, and takes it up again. Another, shut out of its post,
# empties its gun, reloads and stands guard where it is.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##################
      #................#
      #................#
      #................#
      #................#
      ##################
      #....#.#
      ########
spawn:
  - { proto: Guard, name: gus, at: [1.5, 1.5], blackboard: { GuardStop1: [8.5, 1.5], GuardStop2: [8.5, 4.5] } }
  - { proto: OneShotGuard, name: stray, at: [1.5, 6.5], blackboard: { GuardPost: [6.5, 6.5] } }
  - { proto: Frail, name: pest, at: [4.5, 6.5] }
script:
  - { time: 7.5, run: spawn Frail 12.5 2.5 intruder }
expect:
  - within: 7.5
    entity: gus
    task: PatrolOperator
    key: { GuardShift: 1 }
    then:
      - { within: 2, entity: gus, event: stateChanged, with: { to: Combat }, key: { HasFought: true } }
      - { within: 10, entity: intruder, event: died }
      - { within: 4, entity: gus, task: PatrolOperator }
      - { within: 8, entity: gus, task: PauseOperator, key: { GuardShift: 5 } }
      - { within: 12, entity: gus, task: TurnOperator, near: [1.5, 1.5], distance: 1.6 }
  - { never: 7, entity: gus, event: shot }
  - within: 3
    entity: pest
    event: died
    then:
      - { within: 2, entity: stray, task: Reload }
      - { within: 3, entity: stray, event: loadedGun }
      - { within: 6, entity: stray, task: TurnOperator, near: [1.5, 6.5] }
