# A melee monster on the default schedules alone. It chases round a corner, searches, flinches once, kills, and dies.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #.........#........#
      #.........#........#
      #.........#........#
      #.........#........#
      #.........#........#
      #..................#
      #..................#
      ####################
spawn:
  - { proto: Shambler, name: monster, at: [1.5, 7.5] }
  - { proto: Dummy, name: prey, at: [12.5, 7.5], speed: 6 }
script:
  - { time: 0.5, run: goto prey 11.5 1.5 }
  - { time: 1, run: damage monster 1 }
  - { time: 25, run: damage monster 100 }
expect:
  - within: 0.6
    entity: monster
    event: said
    with: { text: Graah! }
    then:
      - { within: 1, entity: monster, task: ChaseEnemy }
      - { within: 12, entity: monster, task: MeleeAttack1, near: prey, distance: 2 }
      - { within: 6, entity: prey, life: dead }
      - { within: 1.5, entity: monster, task: AlertStand, key: { Enemy: null } }
  - { after: 25, within: 0.2, entity: monster, event: task, with: { task: Die, state: Dead } }
