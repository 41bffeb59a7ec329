# A grunt keeps watching a noise that goes on, and turns with it. It stands alert only once there is quiet.
prototypes: [cast.yml]
grids:
  - tiles: "........."
spawn:
  - { proto: Grunt, name: grunt, at: [4.5, 0.5], facing: 90 }
script:
  - { time: 0.5, run: sound Combat 0.5 0.5 12 4 }
  - { time: 4.4, run: sound Combat 8.5 0.5 12 4 }
expect:
  - { never: 8, entity: grunt, task: AlertStand }
  - { after: 6, within: 0.1, entity: grunt, inspect: { facing: { above: -0.1, below: 0.1 } } }
  - { within: 13, entity: grunt, task: AlertStand }
