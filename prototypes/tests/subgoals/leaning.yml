# Behind a pillar, it steps out to shoot and steps back.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #..................#
      #..................#
      #......#...........#
      #..................#
      #..................#
      ####################
spawn:
  - { proto: Stayer, name: ann, at: [5.5, 1.5], blackboard: { Caution: 2 } }
  - { proto: Bunker, name: bunker, at: [16.5, 3.5] }
expect:
  - within: 5
    entity: ann
    task: CoverLeanOut
    then:
      - { within: 2, entity: bunker, event: damaged, with: { by: ann } }
      - { within: 3, entity: ann, event: stackEnded, with: { actions: CoverLeanOut } }
      - { within: 0, entity: ann, near: [6.5, 3.5], distance: 0.5 }
