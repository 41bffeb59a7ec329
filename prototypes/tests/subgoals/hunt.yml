# It has heard of a quarry too far off to be a threat. The kill, in another goal's stack, completes the hunt.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################################################
      #......#.......................................#
      #......+.......................................#
      #......#.......................................#
      ################################################
spawn:
  - { proto: Soldier, name: ann, at: [2.5, 2.5] }
  - { proto: Outlaw, name: outlaw, at: [45.5, 2.5] }
script:
  - { time: 0, run: tell ann 45 2 }
expect:
  - within: 0.2
    entity: ann
    event: stack
    with: { actions: Hunt }
    then:
      - { within: 25, entity: ann, event: rewarded, with: { amount: 50 } }
      - within: 1
        entity: ann
        event: link
        with: { task: Hunt, to: Combat, outcome: succeeded, reaction: Complete }
  - { within: 25, entity: ann, event: task, with: { task: Charge } }
