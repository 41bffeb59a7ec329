# A rifle's own shots are heard through a wall from 10 m, and not from 14 m.
prototypes: [cast.yml]
grids:
  - tiles: |
      ...#...............#......
      ...#...............#......
spawn:
  - { proto: Grunt, name: near, at: [0.5, 0.5], facing: 180 }
  - { proto: Gunner, name: shooter, at: [10.5, 0.5] }
  - { proto: Target, at: [16.5, 0.5] }
  - { proto: Grunt, name: far, at: [24.5, 0.5] }
expect:
  - within: 2
    entity: shooter
    event: shot
    then:
      - { within: 0.2, entity: near, task: AlertFace, key: { Enemy: null }, inspect: { schedules.state: Alert } }
  - { after: 0.5, always: 4, entity: far, task: IdleStand }
