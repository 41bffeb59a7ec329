# An enemy that can be seen, but neither reached nor shot, does not keep a soldier from its work. Once the glass goes, it fights.
grids:
  - tiles: |
      ####################
      #....#......w......#
      #....+......w......#
      #....#......w......#
      ####################
spawn:
  - { proto: Soldier, name: ann, at: [8.5, 2.5] }
  - { proto: Dummy, name: caged, at: [15.5, 2.5] }
  - { proto: Goblet, at: [10.5, 1.5] }
script:
  - { time: 0, run: tell ann 2 2 }
  - { time: 10, run: tile 12 1 . }
  - { time: 10, run: tile 12 2 . }
expect:
  - { within: 5, entity: ann, event: pickedUp }
  - { never: 10, entity: ann, event: goal, with: { goal: Survive } }
  - { never: 10, entity: ann, event: task, with: { task: Hunt } }
  - { within: 25, entity: caged, event: died }
