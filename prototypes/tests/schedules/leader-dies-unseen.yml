# One that is walled in hears from its squad where the enemy is, until the leader dies.
prototypes: [cast.yml]
grids:
  - tiles: |
      .#..............
      ##..............
      ................
      ................
      ................
      ................
      ................
spawn:
  - { proto: Recruit, name: leader, at: [3.5, 0.5], blackboard: { SquadLeader: true } }
  - { proto: Recruit, name: spotter, at: [3.5, 6.5] }
  - { proto: Recruit, name: blind, at: [0.5, 0.5] }
  - { proto: Target, name: target, at: [14.5, 0.5], speed: 6 }
script:
  - { time: 1, run: goto target 14.5 3.5 }
  - { time: 3, run: damage leader 1000 }
  - { time: 3.2, run: set blind LastKnownPosition 9.5 0.5 }
  - { time: 3.2, run: goto target 14.5 6.5 }
expect:
  - { within: 0.9, entity: blind, key: { LastKnownPosition: [14.5, 0.5] } }
  - { after: 2, always: 1, entity: blind, key: { LastKnownPosition: { not: [14.5, 0.5] } } }
  - { after: 3.3, always: 3, entity: blind, key: { LastKnownPosition: [9.5, 0.5] } }
  - { after: 5, within: 1, entity: spotter, inspect: { conditions: { contains: SeeEnemy } } }
