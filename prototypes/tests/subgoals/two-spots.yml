# Between two spots that are all but equal, it picks one and keeps to it.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #..................#
      #......_...........#
      #..................#
      #..................#
      #..................#
      #......_...........#
      #..................#
      ####################
spawn:
  - { proto: Stayer, name: ann, at: [3.5, 4.5], blackboard: { Caution: 2 } }
  - { proto: Bunker, at: [16.5, 4.5] }
expect:
  - { within: 60, entity: ann, event: task, with: { task: EnterCover }, count: 1 }
  - { within: 60, entity: ann, event: task, with: { task: CoverPopup }, count: { atLeast: 10 } }
  - { within: 60, entity: ann, event: task, with: { task: CoverWait } }
