# Attacked while it loots a corpse, it fights from cover, reloads, and goes back to the very same stack.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #..................#
      #......_...........#
      #......_...........#
      #......_...........#
      #..................#
      ####################
spawn:
  - { proto: Traced, name: ann, at: [2.5, 3.5], blackboard: { Caution: 2 } }
  - { proto: Corpse, name: body, at: [3.5, 3.5] }
script:
  - { time: 2, run: spawn Sentry 15.5 3.5 }
expect:
  - within: 2
    entity: ann
    event: searched
    then:
      - { within: 8, entity: ann, task: CoverPopup }
      - within: 12
        entity: ann
        inspect: { subgoals.summary: "[Reload] [CoverTactics] [DefensiveTactics] [Combat] [ScavengeContainer]" }
      - { within: 2, entity: ann, event: loadedGun }
      - { within: 0.3, entity: ann, event: stack, with: { owner: CoverTactics, actions: CoverPopup } }
      - { within: 40, entity: ann, event: goal, with: { goal: Survive, state: achieved } }
      - { within: 8, entity: ann, event: stackEnded, with: { actions: ScavengeContainer, outcome: completed } }
      - { within: 0, entity: body, inspect: { inventory.0: null } }
  - { within: 12, entity: ann, event: goal, with: { goal: IncreaseWealth, state: requested }, count: 1 }
