# A wanderer roams and hurts no one. A child of it that joins a faction fights what it sees.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##########
      #........#
      #........#
      ##########
      #........#
      #........#
      ##########
spawn:
  - { proto: Wanderer, name: wanderer, at: [1.5, 1.5] }
  - { proto: Dummy, name: spared, at: [8.5, 1.5] }
  - { proto: Brawler, name: brawler, at: [1.5, 4.5] }
  - { proto: Dummy, name: victim, at: [8.5, 5.5] }
expect:
  - { within: 20, entity: wanderer, near: [1.5, 1.5], distance: { above: 3 } }
  - { within: 20, entity: wanderer, event: arrived, count: { atLeast: 3 } }
  - { never: 20, entity: spared, event: damaged }
  - { within: 15, entity: victim, event: died, with: { by: brawler } }
