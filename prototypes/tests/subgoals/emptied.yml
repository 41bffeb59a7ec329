# A room half a minute away has been emptied unseen. It is judged in the abstract, and the belief stands until it gets there.
prototypes: [cast.yml]
grids:
  - tiles: |
      #########################################################################################################################
      #.........#.........#.........#.........#.........#.........#.........#.........#.........#.........#.........#.........#
      #.......................................................................................................................#
      #.........#.........#.........#.........#.........#.........#.........#.........#.........#.........#.........#.........#
      #########################################################################################################################
spawn:
  - { proto: Traced, name: ann, at: [2.5, 2.5] }
  - { proto: Jewel, name: jewel, at: [116.5, 1.5] }
script:
  - { time: 0, run: tell ann 115 2 }
  - { time: 0, run: despawn jewel }
expect:
  - within: 0.2
    entity: ann
    event: judged
    with: { task: ScavengeRoom, chosen: true, level: abstract, activation: { above: 30 }, queries: 0 }
  - { never: 0.2, entity: ann, event: judged, with: { level: { not: exact }, queries: { above: 0 } } }
  - { after: 0.1, always: 25, entity: ann, inspect: { team.things: 1 } }
  - within: 40
    entity: ann
    inspect: { team.things: 0 }
    in: [100, 1, 20, 3]
    then:
      - { within: 3, entity: ann, event: goal, with: { goal: IncreaseWealth, state: requested } }
