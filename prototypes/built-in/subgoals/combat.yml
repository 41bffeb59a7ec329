# Fighting. `Threat` is the enemy that matters most just now. All that is asked of an enemy is what the team believes.

- type: plannerAction
  id: Combat
  with: { Pace: 0 }
  # A lost enemy is worth checking on only by one who is fit to fight it.
  done: if(threats > 0, standoff, suspects == 0 or health < maxHealth / 2 or (magazine > 0 and rounds + reserve == 0))
  children:
    - DefensiveTactics
    - OffensiveTactics
    - { action: Flee, when: health < 0.7 * maxHealth or enemyStrength > 2 * teamStrength or rounds + reserve == 0 }
    # It does not walk off to look for one enemy while it is fighting another.
    - action: CheckForEnemies
      when: health >= maxHealth / 2 and (magazine == 0 or rounds + reserve > 0) and (threats == 0 or age(Threat) > 2)

- type: plannerAction
  id: DefensiveTactics
  conditions:
    - &threat { name: a threat, if: threats > 0 }
  let:
    # There is no holding out against an enemy that does not come.
    - Contact = clamp(1.6 - age(Threat) / 3, 0.1, 1) * if(distance(Threat) <= max(range, rangeOf(Threat)) + 4 and lineNear(Threat) or sinceShotAt < 3, 1, 0.3)
  seconds: 4
  gain: 1.8 * Aggression * firepower * Contact
  harm: 0.3 * menace
  done: threats == 0
  children:
    # One that has fled hurt does not go back for cover.
    - { action: CoverTactics, when: health >= maxHealth / 2 or age(Threat) < 5 or sinceShotAt < 5 }
    - &standing { action: StandGround, on: !type:KnownEnemies { most: 2 } }
    - Kite

- type: plannerAction
  id: OffensiveTactics
  conditions:
    - *threat
    - { name: a usable weapon, if: firepower > 0 and (rounds > 0 or reserve == 0), resolvers: [Reload] }
  let:
    - &odds Odds = min(4, enemyStrength / max(1, teamStrength, health * firepower))
    - Edge = 1 / sqrt(max(0.4, Odds)) + 0.3 * reloading(Threat)
    - Gone = age(Threat) > 1.5 and not covered(Threat) and lineTo(Threat)
  seconds: 4
  gain: 1.8 * Aggression * firepower * Edge * min(1, Edge) * if(Gone, 0.1, 1)
  bonus: Loyalty * 20 * marked(Threat)
  harm: menace * if(sinceShotAt < 3 or age(Threat) < 2, 0.6, 0.2) + 6 * Odds
  done: threats == 0
  children:
    - Charge
    - { action: Flank, when: covered(Threat) and rounds + reserve > 0 }
    - { action: AttackPosition, when: age(Threat) > 0.5 }
    - *standing
    - &bombing { action: ThrowItem, on: Threat, with: { Seeking: Bomb } }

- type: plannerAction
  id: Flee
  as: Refuge
  on: !type:Refuges { most: 2 }
  remote: true
  conditions: [*threat]
  let:
    - *odds
    - Wounds = 1 - health / maxHealth
  seconds: route(Refuge) / speed
  gain: Caution * Odds * (40 * Wounds * Wounds + 6 * (Odds > 2.5) + 15 * (magazine > 0 and rounds + reserve == 0))
  harm: 0.3 * menace
  done: threats == 0 or cutOff(Threat) or (age(Threat) > 5 and sinceShotAt > 5 and clearance(OwnerCoordinates) >= 20)
  children:
    - action: LockDoor
      on: !type:RoomDoors &doors { awayFromKey: Threat, most: 2 }
      gain: 60 * Caution - 40 * Loyalty * mateNear(Threat, Near)
      with: { Near: 8 }
    - action: ShutDoor
      on: *doors
      when: inside(Threat) or nextDoor(Threat)
      gain: if(shut(Door), -200, if(distance(Door) < 2 and clearance(Door) > 3, 20 * Caution, -30))
    - { action: TravelTo, on: !type:Refuges { most: 2 }, with: { Enter: 2 }, gain: 0.3 * clearance(Goal) }
    - action: ThrowItem
      on: Threat
      when: age(Threat) > 1 and runs < 4
      with: { Seeking: Decoy }
      gain: 12 * Caution
    - { action: StandGround, on: Threat, gain: -25 - 2 * Aggression * firepower }

- type: plannerAction
  id: CheckForEnemies
  as: Foe
  on: !type:KnownEnemies { which: Lost, most: 2 }
  conditions:
    - { name: to believe in it, if: confidence(Foe) > 0 }
  guards: [confidence(Foe) > 0]
  seconds: 1.5 * distance(Foe) / speed + 4
  chance: confidence(Foe)
  gain: Aggression * min(firepower, 30)
  harm: 0.2 * firepowerOf(Foe) * confidence(Foe)
  done: dead(Foe) or (age(Foe) < 0.5 and confidence(Foe) > 0.9)
  thrifty: true
  children:
    - action: TravelTo
      on: !type:HidingPlaces { index: runs }
      when: runs < 4
      with: { Range: 1, LookRound: true, Pace: 3.5 }
      gain: 200
  finally: [!type:DisbelieveOperator { targetKey: Foe }]

- type: plannerAction
  id: StandGround
  as: Foe
  remote: true
  let:
    - Shot = (distance(Foe) <= range) * lineTo(Foe) * (not mateInLine(Foe)) * if(age(Foe) < 0.6, 1, 0.15)
  seconds: 2
  gain: 2 * Aggression * firepower * Shot * accuracy(Foe) * if(covered(Foe), 0.5, 1 + 0.2 * moving(Foe))
  bonus: Loyalty * 20 * marked(Foe) * Shot
  harm: danger
  done: dead(Foe) or not known(Foe)
  tasks:
    - !type:CrouchOperator &rise { down: false }
    - !type:BurstOperator { targetKey: Foe, seconds: 2, hold: true }

- type: plannerAction
  id: Charge
  as: Foe
  on: !type:KnownEnemies { most: 2 }
  remote: true
  with: { Range: 0.8, Wary: false }
  conditions:
    - name: a way to it
      if: reachable(Foe)
      recheck: true
      resolvers:
        - { action: UnlockDoor, on: !type:LockedDoors { goalKey: Foe } }
        - { action: DestroyDoor, on: !type:LockedDoors { goalKey: Foe } }
    - { name: a usable weapon, if: rounds > 0 or (reserve == 0 and meleePower > 0), resolvers: [Reload] }
  let:
    - Shot = (distance(Foe) <= range) * lineTo(Foe) * (not mateInLine(Foe))
    - Weak = reloading(Foe) or healthOf(Foe) < firepower or firepowerOf(Foe) == 0
  seconds: min(4, distance(Foe) / speed)
  gain: Aggression * firepower * (0.8 + 0.6 * Weak + 0.4 * Shot * (1 - accuracy(Foe))) * if(covered(Foe), 0.8, 1)
  bonus: Loyalty * 20 * marked(Foe)
  harm: 1.2 * danger + 0.2 * firepowerOf(Foe)
  done: dead(Foe) or not known(Foe) or (distance(Foe) <= min(range - 0.2, 4) and lineTo(Foe) and not covered(Foe) and not mateInLine(Foe))
  timeout: 10
  tasks:
    - !type:TravelOperator { targetKey: Foe, wait: false }
    - !type:BurstOperator { targetKey: Foe, seconds: 2, hold: true }
  links:
    - { to: OpenDoor, failed: Fail }

- type: plannerAction
  id: Flank
  as: Spot
  on: !type:FiringSpots { enemyKey: Threat, flank: true, ranges: [6, 3], most: 3 }
  remote: true
  claims: true
  bind:
    - { key: Foe, to: Threat }
  conditions:
    - { name: an enemy in cover, if: covered(Foe) }
    - { name: a way there, if: reachable(Spot) }
  guards: [drift(Foe) < 3 and known(Foe) and not dead(Foe)]
  let:
    - Trip = route(Spot) / speed
  seconds: Trip + 2
  # A claim on the enemy is a team-mate's pinning it down.
  gain: Aggression * firepower * if(claimed(Foe), 1.8, 1.1) - Trip
  harm: menace * min(Trip, 3) * if(claimed(Foe) or age(Foe) > 1, 0.1, 0.3)
  done: runs >= 2
  children:
    - { action: TravelTo, on: Spot, when: runs == 0, with: { Range: 0.6, Wary: true } }
    - { action: StandGround, when: runs > 0 }

- type: plannerAction
  id: AttackPosition
  as: Foe
  on: Threat
  remote: true
  claims: true
  with: { Near: 14 }
  conditions:
    - &loaded { name: a loaded gun, if: rounds > 0, resolvers: [Reload] }
    - { name: rounds to spare, if: magazine == 0 or reserve >= magazine }
    - name: a line to it, or to its cover
      if: distance(Foe) <= range and lineNear(Foe)
      coarse: distance(Foe) <= range and nextDoor(Foe)
      resolvers: [{ action: TravelTo, on: !type:FiringSpots { most: 1 } }]
    - { name: no team-mate in the line, if: not mateInLine(Foe), coarse: true }
  seconds: 3
  chance: confidence(Foe) / (1 + repeats * repeats / 4)
  gain: Aggression * firepower * (0.2 + 1.6 * covered(Foe) * mateNear(OwnerCoordinates, Near))
  spent: 4
  done: dead(Foe)
  tasks:
    - *rise
    - !type:BurstOperator { targetKey: Foe, seconds: 3, blind: true }

- type: plannerAction
  id: Kite
  as: Foe
  on: !type:KnownEnemies { most: 3 }
  remote: true
  with: { Range: 0.4, Wary: false }
  conditions:
    - { name: to outrange it, if: range > rangeOf(Foe) + 3 and firepowerOf(Foe) > 0 }
    - { name: to be no slower, if: speed >= speedOf(Foe) and speedOf(Foe) > 0 }
    - *loaded
    - { name: space behind, if: spaceBehind(Foe) }
    - { name: a shot, if: distance(Foe) <= range and lineTo(Foe), coarse: distance(Foe) <= range }
  seconds: 3
  gain: 3 * Aggression * firepower * accuracy(Foe)
  harm: 0.2 * menace
  done: dead(Foe) or age(Foe) > 1.5 or distance(Foe) > range
  repeat: true
  timeout: 60
  tasks:
    - { if: &close distance(Foe) < 0.6 * range, do: !type:FindRetreatOperator { threatKey: Foe, distance: 4 } }
    - { if: *close, do: !type:TravelOperator { targetKey: Retreat } }
    - !type:BurstOperator { targetKey: Foe, seconds: 0.6, hold: true }
  links:
    - { to: OpenDoor, failed: Fail }

- type: plannerAction
  id: CoverTactics
  as: Spot
  on: !type:CoverSpots { most: 3 }
  claims: true
  conditions:
    - { name: rounds, if: rounds + reserve > 0 }
    - &inCover
      name: to be in cover
      if: distance(Spot) <= 0.5 and (crouching or not low(Spot))
      resolvers: [EnterCover]
  guards:
    - &shields shelter(Spot) > 0.5 and clearance(Spot) > 3
    - not claimed(Spot)
  let:
    - Reach = between(Spot, Threat) <= range + 2
  seconds: 4
  gain:
    exact: Aggression * firepower * Reach * opening(Spot, Threat) * (0.6 + accuracy(Threat)) * (rangeOf(Threat) > 3) + 0.5 * Caution * menace * (rangeOf(Threat) > 3)
    coarse: Aggression * firepower * Reach * 0.8 * (0.6 + accuracy(Threat)) * (rangeOf(Threat) > 3) + 0.5 * Caution * menace * (rangeOf(Threat) > 3)
  done: threats == 0
  children:
    [
      CoverPopup,
      CoverLeanOut,
      CoverWait,
      { action: EnterCover, when: distance(Spot) > 0.3 or low(Spot) and not crouching, gain: -20 },
      { action: Reload, when: rounds < magazine / 2 and reserve > 0 },
      *bombing,
    ]
  links:
    - { to: Reload, failed: Replan }

- type: plannerAction
  id: EnterCover
  as: Spot
  conditions:
    - { name: a spot that shields it, if: shelter(Spot) > 0.5, coarse: facesThreat(Spot), abstract: hasCover(Spot) }
    - name: to be on it
      if: distance(Spot) <= 0.3
      resolvers: [{ action: TravelTo, on: Spot, with: { Range: 0.2 } }]
  guards: [*shields]
  seconds: 0.2
  effects:
    - crouching = low(Spot)
  tasks:
    - &duck { if: low(Spot), do: !type:CrouchOperator {} }
    - !type:FaceOperator { targetKey: Threat }
    - !type:PauseOperator { seconds: 0.1 }

- type: plannerAction
  id: CoverPopup
  as: Foe
  on: !type:KnownEnemies { most: 2 }
  remote: true
  conditions:
    - { name: low cover, if: low(Spot) }
    - &onSpot { name: to be on its spot, if: distance(Spot) <= 0.7, resolvers: [EnterCover] }
    - *loaded
    - name: a shot
      if: distance(Foe) <= range + 2 and lineTo(Foe) and not mateInLine(Foe)
      coarse: distance(Foe) <= range + 2
  seconds: 1.5
  gain: 1.5 * Aggression * firepower * accuracy(Foe) / (1 + repeats * (sinceShotAt < 1))
  bonus: Loyalty * 20 * marked(Foe)
  harm: 0.4 * danger
  tasks:
    - *rise
    - !type:BurstOperator { targetKey: Foe, seconds: 1.5 }
  finally: [!type:CrouchOperator {}]

- type: plannerAction
  id: CoverLeanOut
  as: Side
  on: !type:LeaningSpots { enemyKey: Threat, most: 1 }
  remote: true
  with: { Range: 0.2, Wary: false, Leaning: true }
  bind:
    - { key: Foe, to: Threat }
  conditions:
    - { name: to be in range, if: distance(Foe) <= range + 2 }
    - *loaded
  seconds: 2.3
  gain: 1.3 * Aggression * firepower * accuracy(Foe) / (1 + repeats * (sinceShotAt < 1))
  harm: 0.3 * menace
  tasks:
    - !type:TravelOperator { targetKey: Side }
    - !type:BurstOperator { targetKey: Foe, seconds: 1.5 }
    - !type:TravelOperator { targetKey: Spot }

- type: plannerAction
  id: CoverWait
  conditions:
    - { name: to be hidden, if: "if(low(Spot), crouching, distance(Spot) <= 0.3)" }
  seconds: 1.5
  gain: if(sinceShotAt < 0.7, 12 * Caution, 2) / (1 + 2 * repeats)
  tasks:
    - *duck
    - !type:PauseOperator { seconds: 1, upTo: 2 }

# One that does not heal goes back to work after a while.
- type: plannerAction
  id: LieLow
  seconds: 45
  done: health >= 0.9 * maxHealth or elapsed >= 45
  repeat: true
  tasks: [!type:PauseOperator { seconds: 1 }]

# Away from a grenade that is about to burst.
- type: plannerAction
  id: Evade
  with: { Range: 0.5, Pace: 0, Wary: false }
  seconds: 1.5
  tasks:
    - !type:FindRetreatOperator { threatKey: BestSound, distance: 4 }
    - !type:TravelOperator { targetKey: Retreat }
