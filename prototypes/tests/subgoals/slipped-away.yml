# It is gone before they get there. They look where it was and round about, never where it is, and give up.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##############################
      #....................#########
      #....................#########
      #....................#########
      #....................#########
      #.............._.....#########
      #.............._.....###....##
      #.............._.....#########
      #....................#########
      #....................#########
      #....................#########
      #....................#########
      ##############################
portals:
  - { id: hatch, from: [16.5, 7.5], to: [24.5, 6.5] }
spawn:
  - { proto: Soldier, name: ann, at: [3.5, 5.5] }
  - { proto: Soldier, name: bob, at: [3.5, 7.5] }
  - { proto: Lurker, name: lurker, at: [16.5, 6.5] }
script:
  - { time: 0.2, run: set lurker Down true }
  - { time: 1.5, run: goto lurker 26.5 6.5 }
  - { time: 2.5, run: undock hatch }
expect:
  - { within: 3, entity: lurker, in: [24, 6, 4, 1] }
  - within: 15
    event: stack
    with: { owner: Combat, actions: CheckForEnemies }
    then:
      - { within: 8, proto: Soldier, count: any, near: [16.5, 6.5], distance: 2 }
  - { within: 30, event: goal, with: { goal: Survive, state: achieved }, count: 2 }
  - { after: 30, within: 0, entity: ann, inspect: { team.enemies: 0 } }
  - { never: 30, event: moveFailed, with: { reason: unreachable } }
