# With no key, it shoots the door down.
prototypes: [cast.yml]
grids:
  - legend: { B: BrassDoor }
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
    event: stack
    with: { actions: "TravelTo, DestroyDoor, TravelTo, ScavengeRoom" }
    then:
      - { within: 6, event: destroyed, with: { by: ann } }
      - { within: 5, entity: ann, event: pickedUp, with: { target: jewel } }
