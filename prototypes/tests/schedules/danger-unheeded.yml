# A grunt that is running for cover hears no grenade, and runs on unless the reflex stops it.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##################################
      #.....................#..........#
      #.....................#..........#
      #.....................#..........#
      #................................#
      #................................#
      #................................#
      #................................#
      ##################################
spawn:
  - { proto: Gunner, name: leader, at: [6.5, 7.5], facing: 180 }
  - { proto: Gunner, name: grunt, at: [10.5, 3.5], facing: 180, blackboard: { AvoidsGrenades: false } }
  - { proto: Target, at: [1.5, 5.5] }
  - { proto: Mine, name: mine, at: [14.5, 1.5] }
script:
  - { time: 0.6, run: set mine Cue true }
expect:
  - { within: 2, event: exploded }
  - { after: 0.6, always: 1.4, entity: grunt, task: GruntTakeCover }
