# One team-mate sees two chests. The other knows at once, they take one each, and the rival knows of neither.
prototypes: [cast.yml]
grids:
  - tiles: |
      #########################
      #.....#..........#......#
      #.....+..........#......#
      #.....#..........#......#
      #.....#..........#......#
      #########################
spawn:
  - { proto: Soldier, name: ann, at: [9.5, 2.5] }
  - { proto: Soldier, name: bob, at: [4.5, 2.5] }
  - { proto: Soldier, name: rival, at: [20.5, 2.5], blackboard: { Team: rivals } }
  - { proto: FullChest, name: north, at: [15.5, 1.5] }
  - { proto: FullChest, name: south, at: [15.5, 4.5] }
expect:
  - { within: 0.07, entity: bob, inspect: { team.things: 2 } }
  - { always: 10, entity: rival, inspect: { team.things: 0 } }
  - { within: 12, entity: ann, event: searched, count: 1 }
  - { within: 12, entity: bob, event: searched, count: 1 }
  - { within: 12, proto: Soldier, count: 2, inspect: { money: 15 } }
