# With a squadmate 5 m from where the grenade would land, a grunt charges instead.
prototypes: [cast.yml]
grids:
  - legend: { "|": Partition }
    tiles: |
      ##########################
      #.............|..........#
      #.............|..........#
      #.............|..........#
      #.............|..........#
      #.............|..........#
      #........................#
      #........................#
      #........................#
      #........................#
      #........................#
      #........................#
      ##########################
spawn:
  - {
      proto: Grunt,
      name: grunt,
      at: [2.5, 2.5],
      blackboard: { Enemy: target, Squad: red, SquadLeader: true, Gagged: true },
    }
  - { proto: Recruit, at: [22.5, 2.5] }
  - { proto: Target, name: target, at: [17.5, 2.5] }
expect:
  - within: 2
    entity: grunt
    event: task
    with: { task: GruntEstablishLineOfFire, rule: charge }
    then:
      - { within: 1, entity: grunt, event: said, with: { text: Moving in! } }
      - { within: 5, entity: grunt, event: shot }
  - { never: 6, event: threw }
