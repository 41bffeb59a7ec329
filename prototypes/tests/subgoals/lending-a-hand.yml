# Only one soldier can claim the room. The other has nothing better to do, and picks things up too.
grids:
  - tiles: |
      ############
      #..........#
      #..........#
      #..........#
      ############
spawn:
  - { proto: Soldier, name: ann, at: [1.5, 1.5] }
  - { proto: Soldier, name: bob, at: [10.5, 3.5] }
  - { proto: Goblet, count: 8, in: [1, 1, 10, 3] }
expect:
  - { within: 3, entity: ann, event: pickedUp }
  - { within: 3, entity: bob, event: pickedUp }
