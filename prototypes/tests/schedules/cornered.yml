# With nowhere to hide from a xeno's bites, a grunt kicks back.
grids:
  - tiles: |
      ......
      ......
      ......
spawn:
  - { proto: Grunt, name: grunt, at: [0.5, 1.5] }
  - { proto: Xeno, name: xeno, at: [2, 1.5], facing: 180 }
script:
  - { time: 0, run: maxhealth grunt 1000 }
  - { time: 0, run: maxhealth xeno 1000 }
expect:
  - { after: 1, within: 19, entity: xeno, health: { below: 800 } }
