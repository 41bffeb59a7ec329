# With a full pack, no spare rounds and no money, it sells its loot and buys rounds. It keeps its gun and its key.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################
      #..............#
      #..............#
      ################
spawn:
  - { proto: Laden, name: ann, at: [1.5, 1.5] }
  - { proto: Merchant, name: merchant, at: [12.5, 2.5] }
expect:
  - within: 0.2
    entity: ann
    event: stack
    with: { goal: Resupply, actions: "TravelTo, SellLoot, Trade" }
    then:
      - { within: 10, entity: ann, event: traded, with: { item: CarbineRounds, amount: -18 } }
      - within: 0.2
        entity: ann
        inspect: { money: 37, inventory.0: { contains: IronKey }, inventory.1: { contains: CarbineRounds } }
      - { within: 0, entity: merchant, inspect: { money: 4963 } }
  - { never: 15, event: traded, with: { item: { oneOf: [Carbine, IronKey] } } }
