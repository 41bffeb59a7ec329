# With nothing to do, its goal is discarded, with the reason, and asked for again only every 2 s.
prototypes: [cast.yml]
grids:
  - tiles: |
      #######
      #.....#
      #.....#
      #######
spawn:
  - { proto: Soldier, name: ann, at: [2.5, 1.5] }
expect:
  - within: 60
    entity: ann
    event: goal
    with: { goal: IncreaseWealth, state: discarded, reason: { contains: "ScavengeRoom: no target" } }
    count: { atLeast: 27, atMost: 31 }
  - { never: 60, entity: ann, event: stack }
