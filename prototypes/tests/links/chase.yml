# The prey leaves by a portal, climbs a ladder and drops off the far side. A xeno stays on its trail all the way, and a
# shambler as far as the ladder, which it cannot climb.
grids:
  - id: cellar
    tiles: |
      ##############
      #............#
      #............#
      ##############
  - id: hall
    origin: [100, 0]
    tiles: |
      ####################
      #........#.........#
      #........#.........#
      ####################
  - id: gallery
    origin: [104, 0, 3]
    tiles: |
      ~~~~~~~~
      ........
      ........
portals:
  - { id: gate, from: [12.5, 1.5], to: [101.5, 1.5] }
links:
  - { id: ladder, from: [103.5, 1.5], to: [104.5, 1.5, 3], needs: climb, seconds: 1 }
  - { id: drop, from: [111.5, 1.5, 3], to: [112.5, 1.5], oneWay: true, needs: jump }
spawn:
  - { proto: Xeno, name: xeno, at: [1.5, 1.5], blackboard: { NavJump: true } }
  - { proto: Shambler, name: shambler, at: [3.5, 2.5] }
  - { proto: Dummy, name: prey, at: [10.5, 1.5], blackboard: { NavClimb: true, NavJump: true } }
script:
  - { time: 0.8, run: goto prey 118.5 1.5 }
expect:
  - entity: xeno
    within: 4
    event: crossedPortal
    then:
      - { entity: xeno, within: 6, event: crossedLink, with: { link: drop } }
      - { entity: prey, within: 8, life: dead }
  - { entity: shambler, within: 8, event: crossedPortal }
  - { never: 12, entity: shambler, event: enteredLink }
  - { never: 12, event: taskFailed, with: { reason: outOfRange } }
