# Missions. `Seeking` is the sort of thing that is wanted, `Need` what having it is worth, and `Interest` how much other loot counts.

- type: plannerAction
  id: Explore
  as: Room
  bind:
    - { key: Room, to: !type:UnvisitedRooms { most: 1 } }
  let:
    - Find = if(Seeking == "Enemies", 10, if(Seeking == "Vendor", 0.3 * spares * load * load, 20))
  seconds: 1.5 * distance(Room) / speed
  chance: if(sinceVisited(Room) > 3600, 1, 0.5)
  gain: Find * Curiosity
  bonus: Loyalty * 20 * marked(Room)
  done: if(Seeking == "Enemies", suspects > 0, if(Seeking == "Vendor", vendors > 0, foundLoot))
  children:
    - action: TravelTo
      on: !type:UnvisitedRooms { most: 4 }
      claims: true
      with: { Enter: 4 }
      gain: >
        Curiosity * if(sinceVisited(Goal) > 3600, 20, 10) - Caution * (harmIn(Goal) + enemiesIn(Goal))
        + Loyalty * (20 * marked(Goal) + 10 * (fromLeader(Goal) <= 10))

- type: plannerAction
  id: ScavengeRoom
  as: Room
  on: !type:LootedRooms { most: 4 }
  discover: [Explore]
  claims: true
  conditions:
    - { name: loot there, if: lootIn(Room) > 0 }
    - { name: room in its pack, if: load < 1, resolvers: [SellLoot] }
    - { name: to be inside, if: inside(Room), resolvers: [{ action: TravelTo, on: Room, with: { Enter: 100 } }] }
  guards:
    - if(elapsed > 0, load < 1, lootIn(Room) > 0)
  seconds: 4 * has(Room)
  gain: Greed * Interest * lootIn(Room) + Need * (soughtIn(Room) > 0)
  bonus: Loyalty * (20 * marked(Room) + 10 * (fromLeader(Room) <= 10))
  harm: harmIn(Room) + enemiesIn(Room)
  thrifty: true
  children:
    - { action: CollectItem, on: !type:KnownItems { inKey: Room, loose: true, most: 3 } }
    - { action: ScavengeContainer, on: !type:KnownContainers { inKey: Room, most: 3 } }
    - action: ShutDoor
      on: !type:RoomDoors { most: 2 }
      when: suspects > 0 and runs == 0
      gain: 40 * Caution * (not shut(Door))
  finally: [!type:NoteSearchedOperator {}]

- type: plannerAction
  id: ScavengeContainer
  as: Container
  claims: true
  conditions:
    - { name: something in it, if: worth(Container) > 0 }
    - name: its key
      if: not hasLock(Container) or holdsKey(Container)
      resolvers: [{ action: CollectItem, on: !type:KnownItems { opensKey: Container, within: 150, most: 1 } }]
    - name: to be beside it
      if: distance(Container) <= 1.6
      resolvers: [{ action: TravelTo, on: Container, with: { Range: 1.2 } }]
  guards: [known(Container)]
  seconds: 2
  gain: Greed * worth(Container) * Interest
  bonus: Loyalty * (20 * marked(Container) + 10 * (fromLeader(Container) <= 10))
  harm: harmIn(Container) + enemiesIn(Container)
  thrifty: true
  children:
    - { action: Rummage, when: runs == 0 }
    - { action: CollectItem, on: !type:KnownItems { holderKey: Container, most: 3 }, when: runs > 0 }

# Worth so little that it only takes the place of standing idle while a team-mate loots the room.
- type: plannerAction
  id: LendHand
  as: Item
  on: !type:KnownItems { within: 10, loose: true, most: 1 }
  claims: true
  conditions:
    - { name: a team-mate at work there, if: roomClaimed(Item) }
    - { name: room for it, if: fits(Item) }
    - { name: to be inside, if: inside(Item) }
  gain: min(Greed * worth(Item), 1)
  harm: harmIn(Item) + enemiesIn(Item)
  done: runs > 0
  thrifty: true
  children: [CollectItem]

# The moment that it takes to look inside, and to pocket any coins.
- type: plannerAction
  id: Rummage
  as: Container
  conditions:
    - name: to be beside it
      if: distance(Container) <= 1.6
      resolvers: [{ action: TravelTo, on: Container, with: { Range: 1.2 } }]
  seconds: 1
  gain: 20
  tasks: [!type:RummageOperator { seconds: 0.8 }]
  finally: [!type:ExamineOperator { targetKey: Container }]

- type: plannerAction
  id: CollectItem
  as: Item
  claims: true
  conditions:
    - { name: to know of it, if: known(Item) }
    - { name: room for it, if: fits(Item) }
    - name: to be beside it
      if: distance(Item) <= 1.6
      resolvers: [{ action: TravelTo, on: Item, with: { Range: 1 } }]
  guards: [known(Item)]
  seconds: 0.5
  gain: Greed * worth(Item) * (1 + sought(Item)) + 12 * upgrade(Item)
  effects:
    - reserve = reserve + roundsIn(Item)
    - mine(Item) = 1
  tasks: [!type:TakeOperator {}]
  finally: [!type:ExamineOperator { targetKey: Item }]

- type: plannerAction
  id: Hunt
  as: Foe
  on: !type:KnownEnemies { which: Any, within: 60, most: 2 }
  discover:
    - { action: Explore, when: rounds + reserve > 0 and health > maxHealth / 2, with: { Seeking: Enemies } }
  conditions:
    - { name: a weapon, if: firepower > 0 }
    - { name: a way to it, if: not sealedOff(Foe) }
    - name: rounds
      if: magazine == 0 or rounds + reserve > 0
      resolvers: &gettingRounds
        - { action: Trade, on: !type:Wares { which: Ammo, most: 1 } }
        - { action: CollectItem, on: !type:KnownItems { which: Ammo, most: 1 } }
  guards: [confidence(Foe) > 0, not sealedOff(Foe)]
  let:
    - Mine = max(teamStrength, health * firepower)
    - Theirs = healthOf(Foe) * firepowerOf(Foe)
  seconds: has(Foe) * (1.5 * distance(Foe) / speed + 5)
  chance: confidence(Foe) * Mine / (Mine + Theirs)
  gain: Greed * worth(Foe) + 0.3 * Aggression * healthOf(Foe)
  bonus: Loyalty * (20 * marked(Foe) + 10 * (fromLeader(Foe) <= 10))
  harm: 0.25 * health * Theirs / Mine
  done: dead(Foe)
  children:
    - { action: TravelTo, on: Foe, when: distance(Foe) > 10, with: { Range: 8 } }
    - { action: CheckForEnemies, on: Foe, when: distance(Foe) <= 10 }
  links:
    - { to: Combat, if: dead(Foe), succeeded: Complete }

- type: plannerAction
  id: SellLoot
  as: Partner
  on: !type:KnownVendors { most: 2 }
  discover:
    - { action: Explore, when: spares > 0, with: { Seeking: Vendor } }
  conditions:
    - { name: spare goods, if: spares > 0 }
    - name: a vendor who buys
      if: healthOf(Partner) > 0 and moneyOf(Partner) > 0
      coarse: buysAt(Partner) > 0
      abstract: vendors > 0
    - &besideVendor
      name: to be beside them
      # Over the heads of other customers, if need be.
      if: distance(Partner) <= 1.6 or (distance(Partner) <= 3 and lineTo(Partner))
      coarse: distance(Partner) <= 1.6
      resolvers: [{ action: TravelTo, on: Partner, with: { Range: 2.5 } }]
  guards: [known(Partner)]
  seconds: 3 * has(Partner)
  gain: Greed * spares * buysAt(Partner) * (0.1 + 2 * load * load * load)
  bonus: Loyalty * 20 * marked(Partner)
  effects:
    - money = money + 0.9 * spares * buysAt(Partner)
    - load = 0.5
  done: spares == 0
  thrifty: true
  children:
    - { action: Trade, on: !type:Spares { most: 2 } }

- type: plannerAction
  id: Trade
  as: Item
  claims: true
  with: { InteractRange: 3 }
  bind:
    - { key: Partner, to: !type:Counterpart {} }
  conditions:
    - name: a partner who can pay or deliver
      if: if(mine(Item), moneyOf(Partner) >= price(Item, Partner), known(Item))
    - { name: the money, if: "mine(Item) or money >= price(Item, Partner)", recheck: true, resolvers: [SellLoot] }
    - { name: room for it, if: mine(Item) or fits(Item), resolvers: [SellLoot] }
    - *besideVendor
  seconds: 0.5
  gain: if(mine(Item), price(Item, Partner), worth(Item) * (1 + sought(Item)) * (upgrade(Item) == 0) + 12 * upgrade(Item))
  spent: if(mine(Item), 0, price(Item, Partner))
  effects:
    - reserve = reserve + roundsIn(Item) * (not mine(Item))
  tasks: [!type:TradeOperator {}]
  finally: [!type:ExamineOperator { targetKey: Partner }]

- type: plannerAction
  id: Reload
  conditions:
    - { name: room in the magazine, if: rounds < magazine }
    - { name: rounds in reserve, if: reserve > 0, resolvers: *gettingRounds }
  seconds: 1.5
  gain: 0.5 * firepower * (1 - rounds / magazine) * (rounds < magazine / 2)
  harm: if(crouching, 0, 0.3 * danger)
  effects:
    - rounds = min(magazine, rounds + reserve)
  tasks: [!type:RefillOperator {}]

# It gives ground meanwhile to an enemy that must come close to hurt it.
- type: plannerAction
  id: ReloadBackingOff
  with: { Range: 0.4, Pace: 0, Wary: false }
  conditions:
    - name: a biter close by
      if: threats > 0 and distance(Threat) < 1.5 * speedOf(Threat) + rangeOf(Threat) and rangeOf(Threat) <= 3 and firepowerOf(Threat) > 0
    - { name: space behind, if: spaceBehind(Threat) }
    - { name: rounds in reserve, if: reserve > 0 }
  seconds: 1.5
  gain: 0.5 * firepower + 1
  effects:
    - rounds = min(magazine, rounds + reserve)
  tasks:
    - !type:FindRetreatOperator { distance: 7 }
    - !type:TravelOperator { targetKey: Retreat, wait: false }
    - !type:RefillOperator {}

# `Seeking` says what is thrown: a `Bomb`, a `Decoy`, or `Ammo` for a team-mate.
- type: plannerAction
  id: ThrowItem
  as: Aim
  remote: true
  bind:
    - { key: Item, to: !type:Supplies { which: Sought, most: 1 } }
  conditions:
    - { name: to have it, if: mine(Item), resolvers: [CollectItem] }
    - name: a clear arc within 12 m
      if: distance(Aim) <= 11.5 and arcTo(Aim)
      coarse: distance(Aim) <= 11.5 and nextDoor(Aim)
      resolvers: [{ action: TravelTo, on: !type:FiringSpots { enemyKey: Aim, ranges: [8, 5], most: 2 } }]
    - name: no friend in the blast
      if: blast(Item) == 0 or (distance(Aim) > blastRadius(Item) and not mateNear(Aim, Blast))
  with: { Blast: 5 }
  seconds: 0.5
  gain: Aggression * confidence(Aim) * min(blast(Item), healthOf(Aim)) * if(moving(Aim), 0.3, 1) * if(covered(Aim), 1.3, 0.7)
  spent: worth(Item)
  tasks:
    - !type:TossOperator { targetKey: Aim }
    # It keeps back until a bomb has burst, and watches rounds land, or it would throw more.
    - { if: Seeking == "Bomb", do: !type:BurstOperator { targetKey: Aim, seconds: 1.8, hold: true } }
    - { if: Seeking == "Ammo", do: !type:PauseOperator { seconds: 1.5 } }
  finally: [!type:SurveyOperator {}]
