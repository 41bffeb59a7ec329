# Badly hurt, it flees from a turret. It neither walks back to the door that it has shut, nor goes looking for the turret.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##########################
      #.......#................#
      #.......+....._..........#
      #.......#....._.....#....#
      #.......#................#
      ##########################
spawn:
  - { proto: Soldier, name: ann, at: [10.5, 2.5] }
  - { proto: Turret, at: [24.5, 1.5] }
script:
  - { time: 0, run: damage ann 80 }
expect:
  - { within: 4, entity: ann, in: [1, 1, 7, 4] }
  - { never: 10, entity: ann, event: taskFailed, with: { action: ShutDoor } }
  - { never: 10, entity: ann, event: task, with: { task: CheckForEnemies } }
  - { within: 10, entity: ann, event: goal, with: { goal: OpenDoor, state: requested }, count: 1 }
