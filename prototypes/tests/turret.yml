# A turret spins until a target steps into view, kills it, and spins again. It spares its friends and what a wall hides.
grids:
  - tiles: |
      ############
      #.......#..#
      #.......#..#
      #.......#..#
      ############
spawn:
  - { proto: Turret, name: turret, at: [1.5, 2.5] }
  - { proto: Crew, name: friend, at: [4.5, 1.5], speed: 0 }
  - { proto: Dummy, name: hidden, at: [9.5, 2.5] }
script:
  - { time: 4, run: spawn Dummy 6.5 3.5 target }
expect:
  - { never: 4, event: shot }
  - { within: 4, entity: turret, event: task, with: { task: RotateToTargetOperator }, count: { atLeast: 2 } }
  - after: 4
    within: 1
    entity: turret
    task: GunOperator
    key: { Target: target }
    then:
      - { within: 5, entity: target, event: died, with: { by: turret } }
      - { within: 1, entity: turret, inspect: { htn.traversal: [1, 0, 0] } }
      - { never: 3, event: shot }
  - { always: 12, entity: friend, health: 100 }
  - { always: 12, entity: hidden, health: 100 }
