# Where a grunt would go after an enemy, a defender goes back to its post, and waits there for a shot. There are too many to hide
# from each new one, or to take turns at shooting.
- type: archetype
  id: Defender
  parent: Grunt
  rules:
    - { id: kick, state: Combat, if: [CanMelee1], unless: [EnemyDead, HearDanger], type: MeleeAttack1 }
    - { id: fire, state: Combat, if: [CanRange1], unless: &busy [EnemyDead, HearDanger, NoAmmo], type: RangeAttack1 }
    - { id: turn, state: Combat, if: [NewEnemy], unless: *busy, type: CombatFace }
    - { id: standFirm, state: Combat, if: [Damage], unless: *busy, type: CombatFace }
  types:
    EstablishLineOfFire: HoldPost
    Search: HoldPost
    CombatFace: FaceThreat
    TakeCoverFailed: FaceThreat

- type: schedule
  id: HoldPost
  interrupts: [NewEnemy, EnemyDead, CanRange1, CanMelee1, Damage, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:SetActivityOperator { activity: Run }
    - !type:PatrolOperator { postKeys: [Post] }
    - !type:PauseOperator { seconds: 2, facingKey: LastKnownPosition }

- type: schedule
  id: FaceThreat
  interrupts: [EnemyDead, CanRange1, CanMelee1, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:PauseOperator { seconds: 0.6, facingKey: LastKnownPosition }

- type: entity
  id: Defender
  parent: Grunt
  components:
    - { type: Health, max: 100 }
    - { type: Gun, damage: 8 }
    - { type: Schedules, archetype: Defender }
    - { type: Blackboard, values: { Squad: garrison, NavJump: true } }
    - { type: Respawn, after: 15 }

# It smells the defenders from anywhere in the yard.
- type: entity
  id: Raider
  parent: Xeno
  components:
    - { type: Body, speed: 3.5 }
    - { type: Health, max: 50 }
    - { type: MeleeWeapon, damage: 10 }
    - { type: HTN, blackboard: { VisionRadius: 50 } }
    - { type: Respawn, after: 8 }
