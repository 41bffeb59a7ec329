# A prototype of each kind, and what the built-in ones leave out.

- { type: checkSettings, id: Sample, ss14: false, setByGame: [Guest, Greeting, Home, Post, Stone, Aim] }
- { type: npcFaction, id: Pilgrims, hostile: [Xeno], friendly: [Crew] }
- { type: standIn, id: PrayOperator, duration: 60, effects: { Prayed: true } }
- { type: remoteOperator, id: GreetOperator, fields: { whom: key, words: { type: text, default: Hello } }, timeout: 60 }
- { type: utilityCurvePreset, id: Falling, curve: !type:QuadraticCurve { slope: -1, exponent: 1, yOffset: 1 } }

- type: utilityQuery
  id: NearestFoe
  query: [!type:NearbyHostilesQuery {}]
  considerations: [!type:TargetDistanceCon { curve: !type:PresetCurve { preset: Falling } }]

- { type: htnPrimitive, id: Pray, operator: !type:PrayOperator {} }

- type: htnCompound
  id: Devotions
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:UtilityOperator { proto: NearestFoe } }
        - !type:HTNPrimitiveTask { operator: !type:FaceOperator { targetKey: Target } }
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:SpeakOperator { speech: welcome } }
        - id: Pray

- type: htnCompound
  id: Greet
  branches:
    - tasks: [!type:HTNPrimitiveTask { operator: !type:GreetOperator { whom: Owner } }]

# Its search takes many ticks.
- type: htnCompound
  id: Ponder
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:SetFloatOperator { targetKey: Thoughts } }
        - !type:HTNCompoundTask { task: Deeper }
        - !type:HTNCompoundTask { task: Roam }

- type: htnCompound
  id: Deeper
  branches:
    - preconditions: [!type:KeyFloatLessPrecondition { key: Thoughts, value: 400 }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:AddFloatOperator { targetKey: Thoughts, amount: 1 } }
        - !type:HTNCompoundTask { task: Deeper }
    - tasks: [!type:HTNPrimitiveTask { operator: !type:NoOperator {} }]

- type: htnCompound
  id: Outermost
  branches:
    - tasks: [!type:HTNPrimitiveTask { operator: !type:RunScheduleOperator { archetype: Brute, schedule: Nesting } }]

- type: htnCompound
  id: Juggle
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:TakeOperator { itemKey: Stone } }
        - !type:HTNPrimitiveTask { operator: !type:TossOperator { itemKey: Stone, targetKey: Aim } }

- type: schedule
  id: Nesting
  interrupts: [NewEnemy]
  tasks:
    - !type:CrouchOperator {}
    - !type:RunCompoundOperator { task: Devotions }

- type: archetype
  id: Brute
  parent: Shambler
  rules: [{ id: flinch, state: Combat, if: [HeavyDamage], type: SmallFlinch }]

- type: plannerAction
  id: Rest
  seconds: 2
  gain: 1
  tasks: [!type:PauseOperator { seconds: 2 }]

- { type: plannerGoal, id: Idle, candidates: [{ action: Rest }] }
- { type: plannerRole, id: Idler, goals: [Reload, Survive, Idle], personality: { Caution: [0.7, 1.5] } }

- type: entity
  id: Pilgrim
  parent: Soldier
  components:
    - { type: Subgoals, role: Idler }
    - { type: NpcFactionMember, factions: [Pilgrims] }
    - { type: Inventory, items: [Jewel, Cheese, HandGrenade, BrassKey, CarbineRounds] }
    - { type: Purse, money: 40 }
    - { type: Hunger }
    - { type: Thirst }

- type: entity
  id: Brute
  parent: Shambler
  components:
    - { type: Schedules, archetype: Brute }
    - { type: Health, max: 200 }
    - { type: Bounty, amount: 20 }
    - { type: Respawn, after: 75 }

- type: entity
  id: Touchy
  parent: Wanderer
  components:
    - { type: NPCRetaliation, attackMemoryLength: 30 }
    - { type: NpcFactionMember, factions: [Passive] }
    - { type: Respawn, after: 60 }

- type: entity
  id: Strongbox
  parent: Chest
  components:
    - { type: Inventory, items: [Goblet, Trinket, CarbineRounds] }
    - { type: Purse, money: 25 }

- { type: entity, id: Porter, parent: Walker, components: [{ type: HTN, rootTask: { task: Greet } }] }
- { type: entity, id: Thinker, parent: Walker, components: [{ type: HTN, rootTask: Ponder }, { type: Access, tags: [Security] }] }
- { type: entity, id: Nester, parent: Walker, components: [{ type: HTN, rootTask: Outermost }, { type: Senses }] }
- { type: entity, id: Drowsy, parent: Wanderer, components: [{ type: Sleeper, slowBeyond: 3, sleepBeyond: 6 }] }
- { type: entity, id: Perch, components: [{ type: HintSpot, activity: Crouch }, { type: Emits, kind: Meat, radius: 3 }] }
- { type: entity, id: Slick, parent: Spill, components: [{ type: Puddle, driesAfter: 300 }] }
- { type: entity, id: Juggler, parent: Scavenger, components: [{ type: HTN, rootTask: Juggle }] }
