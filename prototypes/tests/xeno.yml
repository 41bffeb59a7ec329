# A xeno smells its prey through a locked door, pries it, kills them all, and then roams.
grids:
  - tiles: |
      #############
      #.....#.....#
      #.....L.....#
      #.....#.....#
      #############
spawn:
  - { proto: Xeno, name: xeno, at: [1.5, 2.5] }
  - { proto: Dummy, count: 2, in: [9, 1, 3, 3] }
expect:
  - within: 5
    entity: xeno
    event: pried
    then:
      - { within: 20, proto: Dummy, count: all, life: dead }
      - { within: 2, entity: xeno, event: task, with: { task: PickAccessibleOperator } }
  - { always: 2, proto: Dummy, count: 2, health: 100 }
  - { never: 20, entity: xeno, event: moveFailed, with: { reason: stuck } }
