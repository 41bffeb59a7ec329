# A squadmate steps into the line of fire. No further burst starts, and the shooter moves to get a line.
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
      #......................#
      #......................#
      ########################
spawn:
  - { proto: Gunner, name: shooter, at: [2.5, 5.5], blackboard: { Squad: red, SquadLeader: true } }
  - { proto: Target, name: target, at: [21.5, 5.5] }
script:
  - { time: 3, run: spawn Recruit 8.5 5.5 mate }
expect:
  - { after: 2, within: 1, entity: shooter, event: shot }
  - after: 3
    within: 0.5
    entity: shooter
    event: task
    with: { cause: NoFire, task: GruntEstablishLineOfFire }
    then:
      - { never: 0.5, entity: shooter, event: shot }
      - { within: 4, entity: shooter, event: shot }
      - { within: 0, entity: shooter, near: [2.5, 5.5], distance: { above: 3 } }
