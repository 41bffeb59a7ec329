# How a monster closes with its enemy, attacks it, and hides from it.

- type: schedule
  id: WakeAngry
  tasks:
    - !type:CallOutOperator { key: WakeCry, keep: true }
    - !type:FaceOperator

- type: schedule
  id: CombatStand
  interrupts: [NewEnemy, EnemyDead, Damage, CanAttack]
  tasks:
    - !type:PauseOperator

- type: schedule
  id: CombatFace
  interrupts: [NewEnemy, EnemyDead, CanAttack]
  tasks:
    - !type:FaceOperator

- type: schedule
  id: Standoff
  interrupts: [NewEnemy, EnemyDead, CanRange, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:PauseOperator { seconds: 2, facingKey: LastKnownPosition }

- type: schedule
  id: HoldFire
  interrupts: [NewEnemy, EnemyDead, CanRange1, CanMelee, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:PauseOperator { seconds: 2, facingKey: LastKnownPosition }

- type: schedule
  id: ChaseEnemy
  interrupts: [NewEnemy, EnemyDead, CanAttack, HearDanger]
  sounds: [Danger]
  onFail: SeekVantage
  tasks:
    - !type:RouteOperator { targetKey: LastKnownPosition, range: 1 }
    - !type:SetActivityOperator { activity: Run }
    - !type:FollowRouteOperator { range: 1, trackKey: LastKnownPosition }
    - !type:FaceOperator

# An enemy that cannot be reached is swapped for a spot from which it can be seen.
- type: schedule
  id: SeekVantage
  interrupts: [NewEnemy, EnemyDead, CanRange1, CanMelee, HearDanger]
  sounds: [Danger]
  onFail: ChaseEnemyFailed
  tasks:
    - !type:FindVantageOperator { range: 24 }
    - !type:RouteOperator { targetKey: Vantage }
    - !type:SetActivityOperator { activity: Run }
    - !type:FollowRouteOperator
    - !type:SetActivityOperator { activity: Idle }
    - !type:PauseOperator { seconds: 1, facingKey: LastKnownPosition }

# For one that has come to the last known position, and found no one there.
- type: schedule
  id: Search
  interrupts: [NewEnemy, SeeEnemy, EnemyDead, Damage, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:TurnOperator { by: 120 }
    - !type:PauseOperator { seconds: 1 }

- type: schedule
  id: MeleeAttack1
  interrupts: &melee [NewEnemy, EnemyDead, Damage, Occluded]
  tasks:
    - !type:StayInReachOperator
    - !type:FaceOperator { tolerance: 20 }
    - !type:PlayActivityOperator { activity: MeleeAttack1, facingKey: LastKnownPosition }

- type: schedule
  id: MeleeAttack2
  interrupts: *melee
  tasks:
    - !type:StayInReachOperator
    - !type:FaceOperator { tolerance: 20 }
    - !type:PlayActivityOperator { activity: MeleeAttack2, facingKey: LastKnownPosition }

- type: schedule
  id: RangeAttack1
  interrupts: &loaded [NewEnemy, EnemyDead, Damage, Occluded, NoAmmo, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:FaceOperator
    - !type:PlayActivityOperator { activity: RangeAttack1, facingKey: LastKnownPosition }

- type: schedule
  id: RangeAttack2
  interrupts: [NewEnemy, EnemyDead, Damage, Occluded, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:FaceOperator
    - !type:PlayActivityOperator { activity: RangeAttack2, facingKey: LastKnownPosition }

- type: schedule
  id: SpecialAttack1
  interrupts: *loaded
  sounds: [Danger]
  tasks:
    - !type:FaceOperator
    - !type:PlayActivityOperator { activity: SpecialAttack1, facingKey: LastKnownPosition }

- type: schedule
  id: SpecialAttack2
  interrupts: *loaded
  sounds: [Danger]
  tasks:
    - !type:FaceOperator
    - !type:PlayActivityOperator { activity: SpecialAttack2, facingKey: LastKnownPosition }

- type: schedule
  id: Reload
  interrupts: [HeavyDamage]
  tasks:
    - !type:PlayActivityOperator { activity: Reload }

- type: schedule
  id: TakeCoverFromEnemy
  interrupts: [NewEnemy]
  tasks:
    - !type:PauseOperator { seconds: 0.2 }
    - !type:FindCoverOperator
    - !type:RouteOperator &route { targetKey: Cover }
    - !type:SetActivityOperator &run { activity: Run }
    - !type:FollowRouteOperator &follow
    - !type:RememberOperator &hidden { key: InCover }
    - !type:SetActivityOperator &stand { activity: Idle }
    - !type:FaceOperator
    - !type:PauseOperator { seconds: 1, facingKey: LastKnownPosition }

- type: schedule
  id: ChaseEnemyFailed
  interrupts: [NewEnemy]
  tasks:
    - !type:RememberOperator { key: MoveFailed }
    - !type:PauseOperator { seconds: 0.2 }
    - !type:FindCoverOperator
    - *route
    - *run
    - *follow
    - *hidden
    - *stand
    - !type:FaceOperator
    - !type:PauseOperator { seconds: 1, facingKey: LastKnownPosition }

- type: schedule
  id: TakeCoverFromOrigin
  interrupts: [NewEnemy]
  tasks:
    - !type:FindCoverOperator { threatKey: OwnerCoordinates, sidestep: false }
    - *route
    - *run
    - *follow
    - *hidden
    - *stand
    - !type:TurnOperator { by: 179 }

- type: schedule
  id: TakeCoverFromBestSound
  interrupts: [NewEnemy]
  tasks:
    - !type:FindCoverOperator { threatKey: BestSound, minDistanceKey: BestSoundRadius, sidestep: false }
    - *route
    - *run
    - *follow
    - *hidden
    - *stand
    - !type:TurnOperator { by: 179 }
