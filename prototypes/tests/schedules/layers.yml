# An archetype that overrides only one type: the base rule asks for the dance, and the new layer supplies it.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##############
      #............#
      #............#
      #............#
      ##############
spawn:
  - { proto: Gentleman, name: grunt, at: [2.5, 2.5] }
  - { proto: Dummy, at: [7.5, 2.5] }
expect:
  - within: 15
    entity: grunt
    event: task
    with: { task: Salute, scheduleType: VictoryDance, rule: victory, ruleLayer: Monster, typeLayer: Gentleman }
