# The nearest gun on the floor that has a round left.
- type: utilityQuery
  id: LoadedGunsAround
  query:
    - !type:ComponentQuery { components: [{ type: Gun }, { type: Item }] }
  considerations:
    - !type:TargetAmmoCon { curve: !type:BoolCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }

# The nearest rounds that the gun in hand has room for.
- type: utilityQuery
  id: RoundsAround
  query:
    - !type:ComponentQuery { components: [{ type: Ammo }] }
  considerations:
    - !type:TargetAmmoMatchesCon { curve: !type:BoolCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }

# A better weapon is worth a longer walk.
- type: utilityQuery
  id: MeleeWeaponsAround
  query:
    - !type:ComponentQuery { components: [{ type: MeleeWeapon }, { type: Item }] }
  considerations:
    - !type:TargetMeleeCon { curve: !type:QuadraticCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }

# The nearest thing fit to eat.
- type: utilityQuery
  id: FoodAround
  query:
    - !type:ComponentQuery { components: [{ type: Food }] }
  considerations:
    - !type:FoodValueCon { curve: !type:BoolCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }

# The nearest thing fit to drink.
- type: utilityQuery
  id: DrinkAround
  query:
    - !type:ComponentQuery { components: [{ type: Drink }] }
  considerations:
    - !type:DrinkValueCon { curve: !type:BoolCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }

# The nearest puddle that will not dry by itself.
- type: utilityQuery
  id: SpillsAround
  query:
    - !type:ComponentQuery { components: [{ type: Puddle }] }
    - !type:PuddleFilter {}
  considerations:
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }

- type: htnCompound
  id: GoAndUse
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { rangeKey: MeleeRange }
        - !type:HTNPrimitiveTask
          operator: !type:InteractWithOperator { targetKey: Target }

- type: htnCompound
  id: GoAndConsume
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { rangeKey: MeleeRange }
        - !type:HTNPrimitiveTask
          operator: !type:AltInteractOperator {}
        - !type:HTNPrimitiveTask
          operator: !type:WaitOperator { key: IdleTime }

# With an empty gun it reloads, or else drops it. With an empty hand it takes a gun, or else a melee weapon.
- type: htnCompound
  id: TakeUpArms
  branches:
    - preconditions:
        - !type:GunAmmoPrecondition { maxPercent: 0 }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: RoundsAround }
        - !type:HTNCompoundTask { task: GoAndUse }
    - preconditions:
        - !type:ActiveHandComponentPrecondition { components: [{ type: Gun }] }
        - !type:GunAmmoPrecondition { maxPercent: 0 }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:DropOperator {}
    - preconditions:
        - !type:ActiveHandFreePrecondition {}
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: LoadedGunsAround }
        - !type:HTNCompoundTask { task: GoAndUse }
    - preconditions:
        - !type:ActiveHandFreePrecondition {}
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: MeleeWeaponsAround }
        - !type:HTNCompoundTask { task: GoAndUse }

- type: htnCompound
  id: ArmAndFight
  branches:
    - tasks:
        - !type:HTNCompoundTask { task: TakeUpArms }
    - preconditions:
        - !type:GunAmmoPrecondition { minPercent: 0.001 }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: EnemiesInSight }
        - !type:HTNPrimitiveTask
          operator: !type:GunOperator { targetKey: Target, opaqueKey: true }
          services:
            - !type:UtilityService { proto: EnemiesInSight, key: Target }
    - tasks:
        - !type:HTNCompoundTask { task: FightOrRoam }

- type: htnCompound
  id: ForageOrRoam
  branches:
    - preconditions:
        - !type:ThirstyPrecondition { minThirstState: Thirsty }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: DrinkAround }
        - !type:HTNCompoundTask { task: GoAndConsume }
    - preconditions:
        - !type:HungryPrecondition { minHungerState: Peckish }
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: FoodAround }
        - !type:HTNCompoundTask { task: GoAndConsume }
    - tasks:
        - !type:HTNCompoundTask { task: Roam }

- type: htnCompound
  id: MopOrRoam
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:UtilityOperator { proto: SpillsAround }
        - !type:HTNCompoundTask { task: GoAndUse }
    - tasks:
        - !type:HTNCompoundTask { task: Roam }

- type: htnCompound
  id: TendOrRoam
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:PickNearbyInjectableOperator {}
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { rangeKey: MeleeRange }
        - !type:HTNPrimitiveTask
          operator: !type:MedibotInjectOperator {}
        - !type:HTNPrimitiveTask
          operator: !type:SpeakOperator { speech: That should help. }
    - tasks:
        - !type:HTNCompoundTask { task: Roam }

# Starts with its fists, and fights with whatever it finds.
- type: entity
  id: Scavenger
  parent: Walker
  components:
    - { type: Hands }
    - { type: Inventory }
    - { type: MeleeWeapon, damage: 5 }
    - { type: NpcFactionMember, factions: [Defence] }
    - { type: Glyph, character: S }
    - type: HTN
      rootTask: { task: ArmAndFight }
      blackboard: { MinimumIdleTime: 0.5, MaximumIdleTime: 2 }

# It wants food and water about every 25 s.
- type: entity
  id: Mouse
  components:
    - { type: Body, radius: 0.2, speed: 4 }
    - { type: Health, max: 10 }
    - { type: Hunger, baseDecayRate: 2 }
    - { type: Thirst, baseDecayRate: 6 }
    - { type: Glyph, character: m }
    - type: HTN
      rootTask: { task: ForageOrRoam }
      blackboard: { IdleRange: 4, MinimumIdleTime: 0.5, MaximumIdleTime: 2 }

- type: entity
  id: Cleanbot
  parent: Walker
  components:
    - { type: Body, speed: 3 }
    - { type: Absorbent, pickupAmount: 10 }
    - { type: UseDelay, delay: 1 }
    - { type: Glyph, character: c }
    - { type: HTN, rootTask: { task: MopOrRoam } }

- type: entity
  id: Medibot
  parent: Walker
  components:
    - { type: Medibot, cooldown: 5 }
    - { type: Glyph, character: h }
    - type: HTN
      rootTask: { task: TendOrRoam }
      blackboard: { MedibotInjectRange: 10 }
