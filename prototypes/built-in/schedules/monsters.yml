# The archetype that others build on. It attacks, and dances, only in the ways that a child has activities for:
# RangeAttack1, RangeAttack2, MeleeAttack1, MeleeAttack2 and VictoryDance.
- type: archetype
  id: Monster
  rules:
    - { id: dead, state: Dead, type: Die }
    - { id: held, state: Prone, type: Held }
    - { id: runToMark, state: Script, has: [ScriptMark, ScriptHurry], type: ScriptRun }
    - { id: walkToMark, state: Script, has: [ScriptMark], type: ScriptWalk }
    - { id: onMark, state: Script, type: ScriptFace }

    - { id: noise, state: Idle, if: [HearSound], type: AlertFace }
    - { id: patrol, state: Idle, has: [Post1], type: IdleWalk }
    - { id: stand, state: Idle, type: IdleStand }

    - id: victory
      state: Alert
      if: [EnemyDead]
      when: [!type:HasActivityPrecondition { name: VictoryDance }]
      type: VictoryDance
    - id: hitFromAhead
      state: Alert
      if: [Damage]
      when: [!type:TargetWithinPrecondition { targetKey: Disturbance, arc: 48 }]
      type: TakeCoverFromOrigin
    - { id: hitFromBehind, state: Alert, if: [Damage], type: AlertSmallFlinch }
    - { id: alertNoise, state: Alert, if: [HearSound], type: AlertFace }
    - { id: watch, state: Alert, type: AlertStand }

    - { id: enemyDead, state: Combat, if: [EnemyDead], do: [!type:DropEnemyOperator {}], again: true }
    - { id: newEnemy, state: Combat, if: [NewEnemy], type: WakeAngry }
    - { id: firstHit, state: Combat, if: [LightDamage], lacks: [Flinched], type: SmallFlinch }
    - id: lost
      state: Combat
      unless: [SeeEnemy]
      when: [!type:TargetWithinPrecondition { targetKey: LastKnownPosition, maxRange: 1.5 }]
      if: [Occluded]
      type: Search
    - { id: hidden, state: Combat, if: [Occluded], type: ChaseEnemy }
    - { id: outOfView, state: Combat, unless: [SeeEnemy], type: CombatFace }
    - { id: range1, state: Combat, if: [CanRange1], type: RangeAttack1 }
    - { id: range2, state: Combat, if: [CanRange2], type: RangeAttack2 }
    - { id: melee1, state: Combat, if: [CanMelee1], type: MeleeAttack1 }
    - { id: melee2, state: Combat, if: [CanMelee2], type: MeleeAttack2 }
    # One with no blow to strike shoots from close by, too.
    - id: pointBlank
      state: Combat
      when:
        - !type:HasActivityPrecondition { name: RangeAttack1 }
        - !type:TargetWithinPrecondition { maxRange: 2 }
        - !type:ClearShotPrecondition
      type: RangeAttack1
    - { id: chase, state: Combat, type: ChaseEnemy }

  types:
    IdleStand:
      - { has: [AwaitsTrigger], type: IdleTrigger }
      - { has: [VisitsSpots], chance: 0.067, type: ActiveIdle }
      - { has: [LooksAround], type: IdleLookAround }
    # Facing the last known position is no use once it stands there, or already faces it and sees no one.
    CombatFace:
      - unless: [SeeEnemy]
        when:
          - !type:TargetWithinPrecondition { targetKey: LastKnownPosition, maxRange: 1.5 }
          - !type:TargetWithinPrecondition { minRange: 1.5 }
        type: Search
      - unless: [SeeEnemy]
        when: [!type:TargetWithinPrecondition { targetKey: LastKnownPosition, minRange: 1.5, arc: 10 }]
        type: ChaseEnemy
    ChaseEnemyFailed: { do: [!type:RememberOperator { key: MoveFailed }], type: Fail }

  conditions:
    CanRange1:
      if: [SeeEnemy]
      unless: [TooFar]
      when:
        - !type:HasActivityPrecondition { name: RangeAttack1 }
        - !type:TargetWithinPrecondition { minRange: 2, maxRange: 24.5, arc: 60 }
        - !type:ClearShotPrecondition { breaksThrough: true }
    CanRange2:
      if: [SeeEnemy]
      unless: [TooFar]
      when:
        - !type:HasActivityPrecondition { name: RangeAttack2 }
        - !type:TargetWithinPrecondition { minRange: 2, maxRange: 16, arc: 60 }
        - !type:ClearShotPrecondition
    CanMelee1:
      if: [SeeEnemy]
      when:
        - !type:HasActivityPrecondition { name: MeleeAttack1 }
        - !type:TargetWithinPrecondition { maxRange: 2, arc: 45 }
        - !type:CanStrikePrecondition
    CanMelee2:
      if: [SeeEnemy]
      when:
        - !type:HasActivityPrecondition { name: MeleeAttack2 }
        - !type:TargetWithinPrecondition { maxRange: 2, arc: 45 }
        - !type:CanStrikePrecondition

  activities:
    Idle: {}
    Walk: { speed: 1.5 }
    Run: {}
    Flinch: { seconds: 0.4 }
    Cower: { seconds: 1.5 }
    Arm: { seconds: 0.6 }
    Reload: { seconds: 2, events: [{ at: 1.6, do: !type:ReloadOperator {} }] }
    SpecialAttack1: { seconds: 1 }
    SpecialAttack2: { seconds: 1 }
    Grabbed: {}
    Bitten: {}
    Die: { seconds: 0.5 }

# One that cannot get at its enemy hides from it, where a lone monster would stand about.
- type: archetype
  id: SquadMonster
  parent: Monster
  types:
    ChaseEnemyFailed: ChaseEnemyFailed

# A melee monster needs no rule or schedule of its own: only a blow.
- type: archetype
  id: Shambler
  parent: Monster
  activities:
    MeleeAttack1: { seconds: 1, events: [{ at: 0.4, do: !type:StrikeOperator {} }] }

- type: entity
  id: Shambler
  components:
    - { type: Body, radius: 0.35, speed: 2.5 }
    - { type: Health, max: 50 }
    - { type: MeleeWeapon, damage: 20, range: 2 }
    - { type: NpcFactionMember, factions: [Xeno] }
    - { type: Schedules, archetype: Shambler, blackboard: { RotateSpeed: 3.14, NavInteract: true, WakeCry: Graah! } }
    - { type: Glyph, character: Z }
