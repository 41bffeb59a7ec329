# A pack is jammed between a wall and a table. Those who cannot get at the player wait, and do not shake.
seed: 21
grids:
  - id: grid1
    origin: [19, 2]
    tiles: |
      #############
      #############
      #############
      #...........#
      #.....tt....#
      #...........#
      #...........#
      #...........#
      #...........#
      #############
spawn:
  - { proto: Scavenger, name: npc, at: [24.5, 5.5], facing: 0 }
  - { proto: Scavenger, at: [23.5, 5.5], facing: 0 }
  - { proto: Scavenger, at: [24.5, 6.5], facing: -27 }
  - { proto: Scavenger, at: [23.5, 6.5], facing: -18 }
  - { proto: Scavenger, at: [22.5, 5.5], facing: 0 }
  - { proto: Scavenger, at: [24.5, 7.5], facing: -45 }
  - { proto: Player, name: player, at: [26.5, 5.5], speed: 0 }
script:
  - { time: 0, run: halt player }
  - { time: 0, run: maxhealth player 6000 }
expect:
  - { never: 11, proto: Scavenger, fault: jitter }
