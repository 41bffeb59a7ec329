# A patrol takes its posts in order, passes over one that is walled in, and after an order goes on where it left off.
prototypes: [cast.yml]
grids:
  - tiles: |
      ###############
      #...........#.#
      #...........###
      #...........#
      #############
spawn:
  - proto: Patroller
    name: pat
    at: [1.5, 1.5]
    blackboard: { First: [11.5, 1.5], Second: [13.5, 1.5], Third: [1.5, 3.5] }
script:
  - { time: 3.5, run: goto pat 11.5 3.5 }
expect:
  - within: 3
    entity: pat
    event: arrived
    near: [11.5, 1.5]
    then:
      - { within: 1, entity: pat, task: PatrolOperator, key: { PatrolIndex: 2 } }
      - { within: 3, entity: pat, event: arrived, near: [11.5, 3.5] }
      - { within: 3, entity: pat, event: arrived, near: [1.5, 3.5] }
      - { within: 3, entity: pat, event: arrived, near: [11.5, 1.5] }
  - { within: 8, entity: pat, event: arrived, near: [11.5, 1.5], count: 1 }
