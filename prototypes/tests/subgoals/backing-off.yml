# With an empty gun and a biter close by, it reloads as it gives ground, and is not bitten meanwhile.
prototypes: [cast.yml]
grids:
  - tiles: |
      ....................
      ....................
      ....................
spawn:
  - { proto: Spent, name: ann, at: [14.5, 1.5] }
  - { proto: Xeno, at: [18.5, 1.5] }
script:
  - { time: 0.2, run: give ann CarbineRounds }
expect:
  - { within: 1, entity: ann, event: task, with: { task: ReloadBackingOff } }
  - { within: 2.6, entity: ann, event: loadedGun, health: 100 }
