# Two teams of one. Each knows of a room with 60 coins that would cost 25 health, and of a safe one with 20.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################################################
      #......#....................................#......#
      #......+....................................+......#
      #......#....................................#......#
      ####################################################
      #......#....................................#......#
      #......+....................................+......#
      #......#....................................#......#
      ####################################################
spawn:
  - { proto: Traced, name: bold, at: [14.5, 2.5], blackboard: { Team: bold, Greed: 2, Caution: 0.5, Curiosity: 0 } }
  - { proto: Traced, name: wary, at: [14.5, 6.5], blackboard: { Team: wary, Greed: 0.5, Caution: 2, Curiosity: 0 } }
  - { proto: Jewel, at: [46.5, 1.5] }
  - { proto: Jewel, at: [46.5, 5.5] }
  - { proto: Trap, at: [50.5, 3.5] }
  - { proto: Trap, at: [50.5, 7.5] }
  - { proto: Trinket, count: 2, at: [3.5, 1.5] }
  - { proto: Trinket, count: 2, at: [3.5, 5.5] }
script:
  - { time: 0, run: tell bold 48 2 }
  - { time: 0, run: tell bold 3 2 }
  - { time: 0, run: tell wary 48 6 }
  - { time: 0, run: tell wary 3 6 }
expect:
  - within: 0.2
    entity: bold
    event: judged
    with: { task: ScavengeRoom, chosen: true, gain: 120, harm: { above: 12, atMost: 12.5 } }
  - within: 0.2
    entity: wary
    event: judged
    with: { task: ScavengeRoom, chosen: false, gain: 30, harm: { above: 49, atMost: 50 } }
  - { within: 2, entity: bold, in: [17, 1, 30, 3] }
  - { within: 5, entity: wary, in: [1, 5, 6, 3] }
