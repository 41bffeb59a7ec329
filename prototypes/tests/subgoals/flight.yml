# Nearly dead and out of rounds, it runs through the door, shuts it and locks it. Its pursuer must break the door down.
prototypes: [cast.yml]
grids:
  - legend: { B: OpenBrassDoor }
    tiles: |
      ################################
      #......#.......................#
      #......B.......................#
      #......#.......................#
      ################################
spawn:
  - { proto: Beaten, name: ann, at: [10.5, 2.5] }
  - { proto: Raider, name: raider, at: [30.5, 2.5], facing: 180, speed: 3 }
expect:
  - within: 0.5
    entity: ann
    event: stack
    with: { owner: Combat, actions: Flee }
    then:
      - { within: 4, event: shut }
      - { within: 1, entity: ann, event: stackEnded, with: { actions: LockDoor, outcome: completed } }
      - { within: 0, entity: ann, in: [1, 1, 6, 3], health: { atLeast: 15 } }
      - { within: 10, entity: raider, event: stackEnded, with: { goal: OpenDoor, reason: locked } }
      - { within: 10, entity: raider, task: DestroyDoor }
