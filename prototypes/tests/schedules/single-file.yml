# In a passage one wide, the grunt in front shoots, and those behind keep their places.
prototypes: [cast.yml]
grids:
  - tiles: "..................."
spawn:
  - { proto: Grunt, name: last, at: [0.5, 0.5] }
  - { proto: Grunt, name: middle, at: [1.5, 0.5] }
  - { proto: Grunt, name: first, at: [2.5, 0.5] }
  - { proto: Dummy, name: dummy, at: [14.5, 0.5] }
expect:
  - { within: 2, entity: last, task: HoldFire }
  - { within: 3, entity: first, event: shot }
  - { always: 3, entity: last, in: [0, 0, 1, 1] }
  - { always: 3, entity: middle, in: [1, 0, 1, 1] }
