# A new enemy ends a dance.
prototypes: [cast.yml]
grids:
  - tiles: |
      ................
      ................
spawn:
  - { proto: Gunner, name: grunt, at: [0.5, 0.5] }
  - { proto: Target, name: body, at: [3.5, 0.5] }
script:
  - { time: 1, run: damage body 100000 }
  - { time: 4.5, run: spawn Target 14.5 0.5 next }
expect:
  - { after: 4, always: 0.45, entity: grunt, inspect: { schedules.activity: VictoryDance } }
  - after: 4.5
    within: 0.2
    entity: grunt
    event: task
    with: { cause: NewEnemy, state: Combat }
    then:
      - { within: 1, entity: grunt, event: shot, key: { Enemy: next } }
