# A door that was taken to be unlocked is not. The failure runs down the link, and the whole team learns of the lock.
prototypes: [cast.yml]
grids:
  - legend: { B: IronDoor }
    tiles: |
      ######################
      #......#......#......#
      #......B......#......#
      #......#......#......#
      ######################
spawn:
  - { proto: Traced, name: ann, at: [2.5, 2.5] }
  - { proto: Soldier, name: bob, at: [18.5, 2.5] }
expect:
  - within: 3
    entity: ann
    event: stackEnded
    with: { goal: OpenDoor, outcome: failed, reason: locked }
    then:
      - { within: 0.1, entity: bob, inspect: { team.locks: 1 } }
  - { within: 3, entity: ann, event: link, with: { task: TravelTo, to: OpenDoor, outcome: failed, reaction: Fail } }
  - within: 3
    entity: ann
    event: stackEnded
    with: { owner: Explore, actions: TravelTo, outcome: failed }
    then:
      - within: 0.2
        entity: ann
        event: judged
        with: { owner: Explore, task: UnlockDoor, objection: it needs its key }
  - { within: 20, entity: ann, event: goal, with: { goal: OpenDoor, state: requested }, count: 1 }
