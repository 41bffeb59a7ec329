# The floor under an idle crewman turns to lava, and he gets off it and stays off.
grids:
  - legend: { "^": Lava }
    tiles: "......."
spawn:
  - { proto: Crew, name: cook, at: [0.5, 0.5], blackboard: { IdleRange: 0.1 } }
script:
  - { time: 1, run: tile 0 0 ^ }
  - { time: 1, run: tile 1 0 ^ }
  - { time: 1, run: tile 2 0 ^ }
expect:
  - { within: 2, entity: cook, event: evaded, with: { from: ground } }
  - { after: 3, always: 5, entity: cook, in: [3, 0, 4, 1] }
