# Each leader marks the poorer room. The loyal soldier goes there, the disloyal one does not, and the third is busy fighting.
prototypes: [cast.yml]
grids:
  - tiles: |
      ###################################
      #....#.......................#....#
      #....+.......................+....#
      ###################################
      #....#.......................#....#
      #....+.......................+....#
      ###################################
      #....#.......................#....#
      #....+.......................+....#
      ###################################
spawn:
  - { proto: Soldier, name: loyal, at: [17.5, 2.5], blackboard: { Team: a, Loyalty: 1 } }
  - { proto: Soldier, name: aloof, at: [17.5, 5.5], blackboard: { Team: b, Loyalty: 0 } }
  - { proto: Soldier, name: busy, at: [17.5, 8.5], blackboard: { Team: c, Loyalty: 1 } }
  - { proto: Captain, name: a, at: [17.5, 1.5], blackboard: { Team: a } }
  - { proto: Captain, name: b, at: [17.5, 4.5], blackboard: { Team: b } }
  - { proto: Captain, name: c, at: [16.5, 7.5], blackboard: { Team: c } }
  - { proto: Trap, at: [24.5, 8.5] }
  - { proto: Goblet, at: [2.5, 1.5] }
  - { proto: Goblet, at: [2.5, 4.5] }
  - { proto: Goblet, at: [2.5, 7.5] }
  - { proto: Goblet, at: [32.5, 1.5] }
  - { proto: Goblet, at: [32.5, 4.5] }
  - { proto: Goblet, at: [32.5, 7.5] }
  - { proto: Rattle, at: [32.5, 1.5] }
  - { proto: Rattle, at: [32.5, 4.5] }
script:
  - { time: 0, run: tell a 2 2 }
  - { time: 0, run: tell a 32 2 }
  - { time: 0, run: tell b 2 5 }
  - { time: 0, run: tell b 32 5 }
  - { time: 0, run: tell c 2 8 }
  - { time: 1.5, run: mark a 2.5 2.5 }
  - { time: 1.5, run: mark b 2.5 5.5 }
  - { time: 1.5, run: mark c 2.5 8.5 }
expect:
  - { within: 1.5, entity: loyal, in: [20, 1, 9, 2] }
  - { within: 9, entity: loyal, in: [1, 1, 4, 2] }
  - { never: 9, entity: loyal, in: [30, 1, 4, 2] }
  - { within: 6, entity: aloof, in: [30, 4, 4, 2] }
  - { after: 1, always: 9, entity: busy, inspect: { subgoals.stacks.0.priority: { not: Mission } } }
