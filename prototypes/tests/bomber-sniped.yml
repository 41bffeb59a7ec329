# A bomber that is shot from too far to throw, with nowhere to hide, closes in and throws.
grids:
  - tiles: "........................................"
spawn:
  - { proto: Bomber, name: bomber, at: [39.5, 0.5], blackboard: { IdleRange: 1 } }
  - { proto: Player, name: player, at: [0.5, 0.5], blackboard: { RangedRange: 50 } }
script:
  - { time: 0, run: weapon player 1 2 }
  - { time: 0, run: attack player bomber }
expect:
  - { within: 10, entity: bomber, event: threw }
