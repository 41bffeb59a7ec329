# A scavenger takes the pistol, reloads it until the rounds are gone, drops it, and goes on with the knife.
grids:
  - tiles: |
      ##########
      #........#
      #........#
      #........#
      ##########
spawn:
  - { proto: Scavenger, name: scavenger, at: [1.5, 1.5] }
  - { proto: Pistol, name: pistol, at: [4.5, 1.5] }
  - { proto: PistolRounds, at: [6.5, 1.5] }
  - { proto: Knife, name: knife, at: [1.5, 3.5] }
  - { proto: Dummy, name: first, at: [8.5, 3.5] }
  - { proto: Dummy, name: second, at: [8.5, 2.5] }
expect:
  - within: 2
    entity: scavenger
    inspect: { hands.holding.0: pistol }
    then:
      - { within: 15, entity: scavenger, inspect: { hands.holding.0: knife } }
  - { within: 15, event: shot, count: 18 }
  - { within: 25, event: died, count: 2 }
  - { after: 20, within: 10, entity: scavenger, task: WaitOperator }
