# Halfway to its cover, an enemy appears behind that spot. Only that one stack is dropped.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################
      #..............#
      #..............#
      #........._....#
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      #..............#
      ################
spawn:
  - { proto: Traced, name: ann, at: [1.5, 12.5], facing: -45, blackboard: { RangedRange: 5, Caution: 2 } }
  - { proto: Gunman, at: [14.5, 3.5] }
script:
  - { time: 1.5, run: spawn Gunman 5.5 2.5 }
expect:
  - within: 0.5
    entity: ann
    event: stack
    with: { owner: DefensiveTactics, actions: "TravelTo, EnterCover, CoverTactics" }
  - after: 1.5
    within: 0.5
    entity: ann
    event: stackEnded
    with: { owner: DefensiveTactics, actions: "TravelTo, EnterCover, CoverTactics", outcome: stale }
    then:
      - { within: 0.2, entity: ann, event: stack, with: { owner: DefensiveTactics } }
  - { within: 4, entity: ann, event: goal, with: { goal: Survive, state: requested }, count: 1 }
  - { never: 2, entity: ann, event: stackEnded, with: { owner: Combat } }
