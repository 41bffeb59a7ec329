# A guard keeps to an HTN routine, fights with the grunt's schedules, and afterwards loots as a soldier does. It stands its
# post, which is where it is spawned unless `GuardPost` says otherwise; walks four legs of a round through
# `GuardStop1` to `GuardStop4`; and rests.
- type: entity
  id: Guard
  components:
    - { type: Body, radius: 0.35, speed: 4 }
    - { type: Health, max: 80 }
    - { type: Gun, damage: 4, fireRate: 7.5, ammunition: 36, spread: 10, projectileSpeed: 60, loudness: 12 }
    - { type: MeleeWeapon, damage: 10, range: 2, attackRate: 1.7, shove: 1.5 }
    - { type: Senses, viewCone: 78, hears: [World, Combat, Player, Danger], forgetEnemyAfter: 15 }
    - { type: SquadMember, slots: { Engage: 2, Grenade: 2 } }
    - { type: TeamMember }
    - { type: Inventory }
    - { type: Purse }
    - { type: NpcFactionMember, factions: [Defence] }
    - { type: HTN, rootTask: GuardDuty, blackboard: { RotateSpeed: 5.236, NavInteract: true, GuardShift: 0 } }
    - { type: Glyph, character: U }

- type: htnCompound
  id: GuardDuty
  branches:
    - preconditions: [!type:KeyNotExistsPrecondition { key: GuardPost }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:StorePositionOperator { key: GuardPost } }
    - preconditions: [!type:KeyExistsPrecondition { key: Enemy }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:RememberOperator { key: HasFought } }
        - !type:HTNPrimitiveTask { operator: !type:RunScheduleOperator { archetype: Grunt, while: [Combat] } }
    - preconditions: [!type:GunEmptyPrecondition {}]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:RunScheduleOperator { archetype: Grunt, schedule: Reload } }
    - preconditions: [!type:KeyExistsPrecondition { key: HasFought }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:SurveyOperator {} }
        - !type:HTNPrimitiveTask { operator: !type:PursueGoalOperator { goal: LootNearby, role: Looter, repeat: true } }
        - !type:HTNPrimitiveTask { operator: !type:ForgetOperator { key: HasFought } }
    - tasks:
        - !type:HTNCompoundTask { task: GuardRoutine }

# `GuardShift` is 0 at its post, 1 to 4 on its round, and 5 at rest. After a fight it goes on where it left off.
- type: htnCompound
  id: GuardRoutine
  branches:
    - preconditions: [!type:KeyFloatLessPrecondition { key: GuardShift, value: 1 }]
      tasks:
        - !type:HTNCompoundTask { task: GuardReturn }
        - !type:HTNPrimitiveTask { operator: !type:PauseOperator { seconds: 3 } }
        - !type:HTNPrimitiveTask { operator: !type:TurnOperator { by: 179 } }
        - !type:HTNPrimitiveTask { operator: !type:PauseOperator { seconds: 3 } }
        - !type:HTNPrimitiveTask { operator: !type:SetFloatOperator { targetKey: GuardShift, amount: 1 } }
    - preconditions: [!type:KeyFloatLessPrecondition { key: GuardShift, value: 5 }]
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:PatrolOperator { postKeys: [GuardStop1, GuardStop2, GuardStop3, GuardStop4] }
        - !type:HTNPrimitiveTask { operator: !type:AddFloatOperator { targetKey: GuardShift, amount: 1 } }
    # One with no round to walk comes straight here.
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:PauseOperator { seconds: 5 } }
        - !type:HTNPrimitiveTask { operator: !type:SetFloatOperator { targetKey: GuardShift, amount: 0 } }

- type: htnCompound
  id: GuardReturn
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:MoveToOperator { targetKey: GuardPost, removeKeyOnFinish: false } }
    # With no way back, it stands guard where it is.
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:NoOperator {} }
