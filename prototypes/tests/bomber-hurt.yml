# A bomber that is shot from too near to throw, with nowhere to hide, backs off, throws, and watches its attacker.
grids:
  - tiles: |
      ........................
      ........................
spawn:
  - { proto: Bomber, name: bomber, at: [5.5, 1], blackboard: { IdleRange: 1 } }
  - { proto: Player, name: player, at: [1.5, 1] }
script:
  - { time: 0, run: weapon player 1 2 }
  - { time: 3, run: attack player bomber }
expect:
  - within: 7
    entity: bomber
    near: player
    distance: { above: 8 }
    then:
      - { within: 3, entity: bomber, event: threw }
      - { within: 3, entity: bomber, task: PauseOperator }
