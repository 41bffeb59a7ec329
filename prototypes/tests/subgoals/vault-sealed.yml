# With no key to a door that cannot be broken, it settles for the trinket.
prototypes: [cast.yml]
grids:
  - legend: { B: IronDoor }
    tiles: |
      ######################
      #......#......#......#
      #......+......B......#
      #......#......#......#
      ######################
spawn:
  - { proto: Traced, name: ann, at: [10.5, 2.5] }
  - { proto: Jewel, name: jewel, at: [19.5, 1.5] }
  - { proto: Trinket, name: other, at: [2.5, 1.5] }
script:
  - { time: 0, run: tell ann 18 2 }
  - { time: 0, run: tell ann 3 2 }
expect:
  - within: 0.2
    entity: ann
    event: judged
    with: { task: DestroyDoor, objection: it needs a door that can be broken }
  - { within: 6, entity: ann, event: pickedUp, with: { target: other } }
  - { never: 15, entity: ann, event: shot }
  - { never: 15, entity: ann, event: taskFailed }
