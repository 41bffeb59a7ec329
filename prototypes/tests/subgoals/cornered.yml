# It kites down a blind corridor. At the end only the kiting fails.
prototypes: [cast.yml]
grids:
  - tiles: |
      ######################
      #....................#
      ######################
spawn:
  - { proto: Traced, name: ann, at: [10.5, 1.5] }
  - { proto: Goblet, at: [12.5, 1.5] }
script:
  - { time: 0.2, run: spawn Brute 18.5 1.5 }
expect:
  - within: 2
    entity: ann
    task: Kite
    then:
      - within: 15
        entity: ann
        event: stackEnded
        with: { owner: DefensiveTactics, actions: Kite, outcome: failed }
      - { within: 0.2, entity: ann, event: stack, with: { owner: DefensiveTactics, actions: StandGround } }
      - {
          within: 0,
          entity: ann,
          in: [1, 1, 3, 1],
          inspect:
            { subgoals.summary: { contains: "[DefensiveTactics] [Combat] [TravelTo, CollectItem] [ScavengeRoom]" } },
        }
