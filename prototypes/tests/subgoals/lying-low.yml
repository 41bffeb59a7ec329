# The only unexplored room lies past a turret. Having fled hurt, it rests until it is well before it tries again.
prototypes: [cast.yml]
grids:
  - tiles: |
      #############################
      #......#................#...#
      #......+................+...#
      #......#................#...#
      #############################
spawn:
  - { proto: Soldier, name: ann, at: [9.5, 2.5] }
  - { proto: Turret, at: [18.5, 2.5] }
script:
  - { time: 0, run: damage ann 70 }
expect:
  - { within: 15, entity: ann, event: task, with: { task: LieLow } }
  - { after: 5, always: 35, entity: ann, in: [1, 1, 6, 3] }
  - { after: 40, within: 20, entity: ann, in: [8, 1, 16, 3], health: { above: 80 } }
