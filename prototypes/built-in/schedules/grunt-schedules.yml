# The grunt's 21 schedules. What chooses among them is in grunt.yml.

- type: schedule
  id: GruntFail
  interrupts: [CanAttack]
  tasks:
    - !type:PauseOperator { seconds: 2 }
    - !type:AwaitPlayerOperator

# No gun is used at arm's length, so without `CanMelee1` it would stand and be bitten.
- type: schedule
  id: GruntCombatFail
  interrupts: [CanRange, CanMelee1]
  tasks:
    - !type:PauseOperator { seconds: 2, facingKey: LastKnownPosition }
    - !type:AwaitPlayerOperator

- type: schedule
  id: GruntVictoryDance
  interrupts: [NewEnemy, Damage]
  tasks:
    - !type:FaceOperator
    - !type:PauseOperator { seconds: 1.5 }
    - !type:RouteOperator { targetKey: LastKnownPosition, range: 2 }
    - !type:SetActivityOperator { activity: Walk }
    - !type:FollowRouteOperator { range: 2 }
    - !type:FaceOperator
    - !type:PlayActivityOperator { activity: VictoryDance }

# A grenade needs a grunt that stands still, so `CanRange2` could only stop this one before it had set off.
- type: schedule
  id: GruntEstablishLineOfFire
  interrupts: [NewEnemy, EnemyDead, CanRange1, CanMelee, HearDanger]
  sounds: [Danger]
  onFail: SeekVantage
  tasks:
    - !type:RouteOperator { targetKey: LastKnownPosition, range: 1 }
    - !type:CallOutOperator { key: ChargeLine }
    - !type:SetActivityOperator &run { activity: Run }
    - !type:FollowRouteOperator { range: 1, trackKey: LastKnownPosition }
    - !type:FaceOperator

- type: schedule
  id: GruntFoundEnemy
  interrupts: [HearDanger]
  sounds: [Danger]
  tasks:
    - !type:FaceOperator
    - !type:PlayActivityOperator { activity: Signal, facingKey: LastKnownPosition }

- type: schedule
  id: GruntCombatFace
  interrupts: [NewEnemy, EnemyDead, CanRange]
  tasks:
    - !type:FaceOperator
    - !type:PauseOperator { seconds: 1.5 }
    - !type:SetScheduleOperator { to: GruntSweep }

- type: schedule
  id: GruntSignalSuppress
  interrupts: &suppressing [EnemyDead, Damage, NoFire, NoAmmo, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:FaceOperator &aim
    - !type:PlayActivityOperator { activity: Signal, facingKey: LastKnownPosition }
    - *aim
    - !type:CheckFireOperator &check
    - !type:PlayActivityOperator &burst { activity: Burst, facingKey: LastKnownPosition }
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst

# `Occluded` is no interrupt, so it keeps firing when its enemy hides.
- type: schedule
  id: GruntSuppress
  interrupts: *suppressing
  sounds: [Danger]
  tasks:
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst

- type: schedule
  id: GruntWaitInCover
  interrupts: [NewEnemy, CanAttack, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:PauseOperator { seconds: 1, facingKey: LastKnownPosition }

- type: schedule
  id: GruntTakeCover
  onFail: TakeCoverFailed
  tasks:
    - !type:PauseOperator { seconds: 0.2 }
    - !type:FindCoverOperator
    - !type:RouteOperator &route { targetKey: Cover }
    - !type:CallOutOperator { key: CoverLine }
    - *run
    - !type:FollowRouteOperator &follow
    - !type:RememberOperator &hidden { key: InCover }
    - !type:SetScheduleOperator &wait { to: GruntWaitInCover }

- type: schedule
  id: GruntGrenadeCover
  tasks:
    - !type:FindCoverOperator { minDistance: 12, sidestep: false }
    - *route
    - !type:PlayActivityOperator { activity: DropGrenade }
    - *run
    - *follow
    - *wait

- type: schedule
  id: GruntTossGrenadeCover
  tasks:
    - !type:FaceOperator
    - !type:AimGrenadeOperator
    - !type:PlayActivityOperator { activity: Throw }
    - !type:SetScheduleOperator { to: TakeCoverFromEnemy }

# It kicks an enemy who stands in its way.
- type: schedule
  id: GruntTakeCoverFromBestSound
  interrupts: [CanMelee1]
  onFail: Cower
  tasks:
    - !type:FindCoverOperator { threatKey: BestSound, minDistanceKey: BestSoundRadius, sidestep: false }
    - *route
    - *run
    - *follow
    - *hidden
    - !type:SetActivityOperator &stand { activity: Idle }
    - !type:TurnOperator { by: 179 }

- type: schedule
  id: GruntHideReload
  interrupts: [HeavyDamage, HearDanger]
  sounds: [Danger]
  onFail: Reload
  tasks:
    - !type:FindCoverOperator
    - *route
    - *run
    - *follow
    - *hidden
    - *stand
    - !type:FaceOperator
    - !type:PlayActivityOperator { activity: Reload }

- type: schedule
  id: GruntSweep
  interrupts: [NewEnemy, Damage, CanRange, HearSound]
  sounds: [World, Player, Danger]
  tasks:
    - !type:TurnOperator { by: 179 }
    - !type:PauseOperator { seconds: 1 }
    - !type:TurnOperator { by: 179 }
    - !type:PauseOperator { seconds: 1 }

- type: schedule
  id: GruntRangeAttack1A
  interrupts: &shooting [NewEnemy, EnemyDead, HeavyDamage, Occluded, NoFire, NoAmmo, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:PlayActivityOperator { activity: Crouch, facingKey: LastKnownPosition }
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst

- type: schedule
  id: GruntRangeAttack1B
  interrupts: *shooting
  sounds: [Danger]
  tasks:
    - !type:PlayActivityOperator { activity: Aim, facingKey: LastKnownPosition }
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst
    - *aim
    - *check
    - *burst

# It waits afterwards, so as not to run into its own blast.
- type: schedule
  id: GruntRangeAttack2
  tasks:
    - !type:AimGrenadeOperator
    - !type:FaceOperator { targetKey: GrenadeAim }
    - !type:PlayActivityOperator { activity: Throw }
    - *wait

- type: schedule
  id: GruntRepel
  interrupts: &descending [SeeEnemy, NewEnemy, Damage, HearSound]
  sounds: &descendingSounds [Danger, Combat, Player]
  tasks:
    - !type:PlayActivityOperator { activity: Glide, facingKey: Disturbance }

- type: schedule
  id: GruntRepelAttack
  interrupts: [Occluded]
  tasks:
    - !type:PlayActivityOperator { activity: RopeAim, facingKey: LastKnownPosition }

# `StoredPosition` is where to rally. Without one, that is where it lands.
- type: schedule
  id: GruntRepelLand
  interrupts: *descending
  sounds: *descendingSounds
  tasks:
    - !type:StorePositionOperator { keep: true }
    - !type:PlayActivityOperator { activity: Land }
    - !type:RouteOperator { targetKey: StoredPosition }
    - *run
    - *follow
    - !type:ForgetOperator { key: StoredPosition }
