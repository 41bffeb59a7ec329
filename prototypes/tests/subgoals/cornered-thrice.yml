# With its back to the wall it fails to kite each of three enemies. That fails the subgoal, and combat chooses again.
prototypes: [cast.yml]
grids:
  - tiles: |
      ############
      #..........#
      ############
spawn:
  - { proto: Traced, name: ann, at: [2.2, 1.5] }
  - { proto: Brute, at: [4.2, 1.5] }
  - { proto: Brute, at: [5, 1.5] }
  - { proto: Brute, at: [5.8, 1.5] }
script:
  - { time: 0, run: tell ann 5 1.5 }
expect:
  - within: 2
    entity: ann
    event: stackEnded
    with: { owner: Combat, actions: DefensiveTactics, outcome: failed, reason: { contains: three } }
    then:
      - { within: 0.2, entity: ann, event: stack, with: { owner: Combat, actions: { not: DefensiveTactics } } }
  - { within: 1, entity: ann, event: stackEnded, with: { actions: Kite, outcome: failed }, count: 3 }
  - { within: 2, entity: ann, event: goal, with: { goal: Survive, state: requested }, count: 1 }
