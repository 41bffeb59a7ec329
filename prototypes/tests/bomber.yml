# A bomber comes down its rope, throws at a far enemy, hides from it, and roams once it is dead.
grids:
  - tiles: |
      ########################
      #......................#
      #...#..................#
      #...#..................#
      #......................#
      #......................#
      ########################
spawn:
  - { proto: Bomber, name: bomber, at: [5.5, 4.5] }
  - { proto: Dummy, name: target, at: [20.5, 4.5] }
script:
  - { time: 8, run: damage target 100 }
expect:
  - within: 3
    entity: bomber
    event: landed
    then:
      - { within: 2, entity: bomber, event: threw }
      - { within: 3, entity: bomber, in: [1, 1, 3, 4] }
      - { within: 4, entity: target, event: damaged, with: { by: bomber } }
  - { after: 8, within: 6, entity: bomber, event: arrived }
