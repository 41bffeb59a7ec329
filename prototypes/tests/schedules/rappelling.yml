# A grunt comes down a rope from 12 m, shoots on the way, lands, and runs to its rally point.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      ####################
spawn:
  - { proto: RappellingGrunt, name: grunt, at: [3.5, 2.5], blackboard: { StoredPosition: [3.5, 6.5] } }
  - { proto: Target, name: target, at: [15.5, 2.5] }
script:
  - { time: 2.35, run: despawn target }
expect:
  - within: 0.5
    entity: grunt
    task: GruntRepel
    then:
      - { within: 0.3, entity: grunt, task: GruntRepelAttack }
      - { within: 1.5, entity: grunt, event: shot, count: { atLeast: 6 } }
  - { always: 2.3, entity: grunt, near: [3.5, 2.5], distance: 0.001 }
  - { never: 2, entity: grunt, task: GruntRepelLand }
  - { within: 3, entity: grunt, task: GruntRepelLand }
  - { within: 5, entity: grunt, near: [3.5, 6.5], distance: 0.5, key: { StoredPosition: null } }
