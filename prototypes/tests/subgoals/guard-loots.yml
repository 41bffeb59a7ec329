# Three brains in turn: the routine, the grunt's fight, and the soldier's looting. A second enemy interrupts the last.
prototypes: [cast.yml]
grids:
  - tiles: |
      ######################
      #....................#
      #....................#
      #....................#
      ######################
spawn:
  - { proto: Guard, name: gus, at: [1.5, 2.5] }
script:
  - { time: 1, run: spawn Thief 13.5 2.5 thief }
  - { time: 6, run: spawn Thief 20.5 2.5 second }
expect:
  - within: 6
    entity: thief
    event: died
    then:
      - { within: 5, entity: gus, event: task, with: { task: TravelTo, goal: LootNearby } }
      - { within: 10, entity: second, event: died }
      - { within: 20, entity: gus, inspect: { money: 14, wealth: 74 } }
      - { within: 12, entity: gus, task: PauseOperator, near: [1.5, 2.5], distance: 1.6, key: { HasFought: null } }
