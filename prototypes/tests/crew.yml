# Crew wait while their leader is near, catch up when she leaves, and roam once she is gone.
grids:
  - tiles: |
      ######################
      #....................#
      #....................#
      #....................#
      ######################
spawn:
  - { proto: Walker, name: leader, at: [3.5, 2.5] }
  - { proto: Crew, name: mate, at: [1.5, 2.5], blackboard: { FollowTarget: leader } }
script:
  - { time: 2, run: goto leader 20.5 2.5 }
  - { time: 12, run: despawn leader }
expect:
  - always: 2
    entity: mate
    near: [1.5, 2.5]
    distance: 0.1
    then:
      - { within: 3, entity: mate, task: MoveToOperator }
      - { within: 6, entity: mate, near: [20.5, 2.5], distance: 7 }
      - { within: 10, entity: leader, exists: false }
      - { within: 5, entity: mate, event: task, with: { task: PickAccessibleOperator } }
