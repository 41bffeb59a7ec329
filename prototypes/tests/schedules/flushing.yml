# A grunt turns and throws over a partition at an enemy that it cannot see, waits, and throws no more for 6 s.
prototypes: [cast.yml]
grids:
  - legend: { "|": Partition }
    tiles: |
      ########################
      #.............|........#
      #.............|........#
      #.............|........#
      #.............|........#
      #.............|........#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      ########################
spawn:
  - { proto: Grunt, name: grunt, at: [2.5, 2.5], facing: 90, blackboard: { Enemy: target } }
  - { proto: Target, name: target, at: [17.5, 2.5] }
expect:
  - within: 2
    entity: grunt
    event: task
    with: { task: GruntRangeAttack2, rule: flush }
    then:
      - { within: 1.5, entity: grunt, event: threw, inspect: { facing: { above: -0.1, below: 0.1 } } }
      - { within: 1, entity: grunt, task: GruntWaitInCover }
  - within: 3
    event: threw
    then:
      - { never: 5.9, event: threw }
  - { within: 7, entity: target, event: damaged, with: { amount: { above: 50 } } }
