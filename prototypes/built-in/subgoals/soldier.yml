# The soldier, who lives by looting. Profits are in coins.

- type: entity
  id: Soldier
  components:
    - { type: Body, radius: 0.35, speed: 4.5 }
    - { type: Health, max: 100 }
    - { type: Recovery, perSecond: 2, after: 8 }
    - { type: MeleeWeapon, damage: 8 }
    - { type: Hands, count: 1, holding: [Carbine] }
    - { type: Inventory, capacity: 10, maxWeight: 12, items: [CarbineRounds, CarbineRounds] }
    - { type: Purse }
    - { type: Senses, viewCone: 100, viewRange: 30, hears: [Combat, Player, Danger] }
    - { type: NpcFactionMember, factions: [Soldier] }
    - {
        type: Subgoals,
        role: Soldier,
        blackboard: { NavInteract: true, NavJump: true, RangedRange: 14, RotateSpeed: 9 },
      }
    - { type: Glyph, character: S }

# A player's body that leads the soldiers: they know what it sees, and weigh what it marks.
- type: entity
  id: Captain
  parent: Player
  components:
    - { type: NpcFactionMember, factions: [Soldier] }
    - { type: TeamMember, leader: true }
    - { type: Senses, viewCone: 180, viewRange: 30 }
    - { type: Inventory, capacity: 16 }
    - { type: Purse }
    - { type: Glyph, character: C }

- type: plannerRole
  id: Soldier
  goals: [OpenDoor, Reload, Evade, Survive, Recover, Resupply, Upgrade, SupplyMate, IncreaseWealth]
  # Health is dearer the less of it is left.
  healthCost: Caution * clamp(0.7 * maxHealth / health, 1, 4)

- type: plannerGoal
  id: OpenDoor
  priority: Required
  on: ShutDoor
  as: Door
  candidates: [OpenDoor]

- type: plannerGoal
  id: Reload
  priority: Required
  # `Leaning` and `Razing` are properties of the running action.
  when: rounds < magazine and if(rounds == 0, not Leaning, threats == 0 and not Razing) and reserve > 0
  candidates: [Reload, ReloadBackingOff]

- type: plannerGoal
  id: Evade
  priority: Required
  when: !type:SensedPrecondition { all: [HearDanger] }
  candidates: [Evade]

- type: plannerGoal
  id: Survive
  priority: Combat
  urgency: 50
  when: threats > 0 and not standoff
  candidates: [Combat]

# Or its mission would lead it straight back to what it has fled.
- type: plannerGoal
  id: Recover
  priority: Combat
  when: health < maxHealth / 2 and threats == 0 and suspects > 0
  candidates: [LieLow]

- type: plannerGoal
  id: Resupply
  urgency: 20
  when: reserve < magazine
  every: 2
  with: { Seeking: Ammo, Interest: 0.3, Need: 60, Pace: 3.5 }
  candidates:
    - { action: Trade, on: !type:Wares { which: Sought, most: 3 }, gain: Need }
    - { action: CollectItem, on: !type:KnownItems { which: Sought, within: 30, most: 2 }, gain: Need }
    - ScavengeRoom

- type: plannerGoal
  id: Upgrade
  when: money + spares / 2 >= 100 and vendors > 0
  every: 10
  with: { Seeking: Gear, Interest: 0.3, Pace: 3.5 }
  candidates:
    - { action: Trade, on: !type:Wares { which: Sought, most: 2 } }

- type: plannerGoal
  id: SupplyMate
  when: reserve > 4 * magazine and magazine > 0 and needyMates > 0
  every: 2
  with: { Seeking: Ammo }
  candidates:
    - { action: ThrowItem, on: !type:NeedyMates { most: 2 }, gain: 30 * Loyalty }

- type: plannerGoal
  id: IncreaseWealth
  when: missions == 0
  with: { Seeking: Loot, Interest: 1, Pace: 3.5 }
  candidates:
    - ScavengeRoom
    # So that it can lend a hand in a room that a team-mate has claimed.
    - { action: ScavengeContainer, on: !type:KnownContainers { within: 20, most: 2 } }
    - Hunt
    - SellLoot
    - LendHand

# For a brain of another kind, to run with `PursueGoalOperator`.
- type: plannerRole
  id: Looter
  goals: [OpenDoor]

- type: plannerGoal
  id: LootNearby
  with: { Seeking: Loot, Interest: 1 }
  candidates:
    - { action: ScavengeContainer, on: !type:KnownContainers { within: 20 } }
    - { action: CollectItem, on: !type:KnownItems { within: 20, loose: true } }
