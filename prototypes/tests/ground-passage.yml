# A player holds a passage between a wall and lava. Those of the pack that cannot get at him there go round the lava.
seed: 3
grids:
  - legend: { "^": Lava }
    tiles: |
      #################
      #...............#
      #........^^.....#
      #........^^.....#
      #...............#
      #...............#
      #################
spawn:
  - { proto: Xeno, at: [7.5, 1.5] }
  - { proto: Xeno, at: [8.5, 2.5] }
  - { proto: Xeno, at: [7.5, 2.5] }
  - { proto: Xeno, at: [6.5, 1.5] }
  - { proto: Player, name: player, at: [10.5, 1.5], speed: 0 }
script:
  - { time: 0, run: maxhealth player 4000 }
expect:
  - { within: 8, proto: Xeno, count: { atLeast: 1 }, in: [11, 1, 3, 3] }
  - { never: 10, proto: Xeno, fault: packQueues }
