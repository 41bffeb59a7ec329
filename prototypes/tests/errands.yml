# A mouse eats and drinks, a cleanbot mops, and a medibot treats the hurt. With nothing to do, each roams.
grids:
  - tiles: |
      ##########
      #........#
      #........#
      #........#
      ##########
spawn:
  - { proto: Mouse, name: mouse, at: [1.5, 1.5] }
  - { proto: Cheese, name: cheese, at: [8.5, 1.5] }
  - { proto: WaterBowl, name: bowl, at: [4.5, 3.5] }
  - { proto: Cleanbot, name: cleanbot, at: [1.5, 2.5] }
  - { proto: Spill, name: spill, at: [6.5, 2.5] }
  - { proto: Medibot, name: medibot, at: [1.5, 3.5] }
  - { proto: Dummy, name: patient, at: [8.5, 3.5] }
script:
  - { time: 1, run: hunger mouse Starving }
  - { time: 1, run: thirst mouse Parched }
  - { time: 1, run: damage patient 50 }
expect:
  - { within: 15, entity: cheese, inspect: { food.portions: 2 } }
  - { within: 15, entity: bowl, inspect: { drink.portions: 4 } }
  - { within: 6, entity: spill, event: removed }
  - { after: 2, within: 15, entity: patient, health: 100 }
  - { after: 6, within: 10, entity: cleanbot, task: WaitOperator }
