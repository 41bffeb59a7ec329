# In a bare room, with nothing known beyond it, it plans only as far as the next subgoal.
prototypes: [cast.yml]
grids:
  - tiles: |
      #####################
      #......#......#.....#
      #......+......+.....#
      #......#......#.....#
      #####################
spawn:
  - { proto: Traced, name: ann, at: [2.5, 2.5] }
  - { proto: Goblet, at: [18.5, 1.5] }
expect:
  - within: 0.1
    entity: ann
    event: goal
    with: { goal: IncreaseWealth, state: requested }
    then:
      - { within: 0.1, entity: ann, event: stack, with: { owner: IncreaseWealth, actions: "Explore, ScavengeRoom" } }
      - { within: 10, entity: ann, event: stack, with: { owner: ScavengeRoom, actions: { contains: CollectItem } } }
      - { within: 3, entity: ann, event: pickedUp }
  - { within: 0.2, entity: ann, event: judged, with: { task: Explore, resolves: ScavengeRoom, gain: 20 } }
  - { within: 0.2, entity: ann, event: judged, with: { task: Explore, resolves: Hunt, gain: 10 } }
  - { never: 1, entity: ann, event: judged, with: { task: CollectItem } }
