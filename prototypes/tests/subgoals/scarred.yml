# Having been hurt in a room, it expects to be hurt there again.
prototypes: [cast.yml]
grids:
  - tiles: |
      ##########
      #........#
      #........#
      ##########
spawn:
  - { proto: Traced, name: ann, at: [2.5, 1.5] }
script:
  - { time: 1, run: damage ann 25 }
  - { time: 2, run: spawn Trinket 7.5 1.5 }
  - { time: 8, run: spawn Jewel 7.5 2.5 }
expect:
  - { within: 6, entity: ann, event: judged, with: { task: ScavengeRoom, gain: 10, harm: { above: 24, below: 25 } } }
  - { never: 8, entity: ann, event: pickedUp }
  - { after: 8, within: 6, entity: ann, event: pickedUp }
