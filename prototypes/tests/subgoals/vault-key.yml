# The jewel is behind a known lock, and the key lies in the other room.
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
  - { proto: IronKey, name: other, at: [2.5, 1.5] }
script:
  - { time: 0, run: tell ann 18 2 }
  - { time: 0, run: tell ann 3 2 }
expect:
  - within: 0.2
    entity: ann
    event: stack
    with: { actions: "TravelTo, CollectItem, TravelTo, UnlockDoor, TravelTo, ScavengeRoom" }
    then:
      - { within: 6, entity: ann, event: pickedUp, with: { target: other } }
      - { within: 10, entity: ann, event: pickedUp, with: { target: jewel } }
  - { never: 14, entity: ann, event: shot }
