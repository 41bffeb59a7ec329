# A soldier that fights in a squad. Its schedules are in grunt-schedules.yml, and its bodies in grunt-entities.yml.
- type: archetype
  id: Grunt
  parent: SquadMonster
  rules:
    - {
        id: ropeFight,
        state: Combat,
        unless: [EnemyDead],
        when: [!type:AirbornePrecondition &aloft {}],
        type: RepelAttack,
      }
    - { id: rope, state: &free [Idle, Alert, Combat], when: [*aloft], type: Repel }
    - { id: landed, state: *free, if: [Landed], type: RepelLand }
    - { id: danger, if: [HearDanger], do: [!type:CallOutOperator { line: Grenade! }], type: TakeCoverFromBestSound }
    - { id: topUp, state: [Idle, Alert], if: [NoAmmo], unless: [EnemyDead, Damage], type: Reload }
    - { id: noFight, state: [Idle, Alert, Prone], defer: true }
    - { id: enemyDead, if: [EnemyDead], defer: true }

    - { id: follow, if: [NewEnemy], when: [!type:SquadRolePrecondition { role: Follower }], type: TakeCoverFromEnemy }
    - id: callPlayer
      if: [NewEnemy]
      when: [!type:SquadRolePrecondition &leads { role: Leader }, !type:TargetIsPlayerPrecondition &player {}]
      do: [!type:CallOutOperator { line: "Intruder, dead ahead!" }]
    # After the line above, the squad keeps quiet, so this one is said only of a monster.
    - {
        id: callMonster,
        if: [NewEnemy],
        when: [*leads],
        do: [!type:CallOutOperator { line: We have a creature here! }],
      }
    - { id: suppress, if: [NewEnemy, CanRange1], when: [*leads], type: Suppress }
    # In single file, pushing to the front would only spoil the shot of the one who is there.
    - {
        id: inFile,
        if: [SeeEnemy],
        unless: [NoAmmo, CanMelee1],
        when: [!type:BehindSquadmatePrecondition {}],
        type: HoldFire,
      }
    - { id: lead, if: [NewEnemy], when: [*leads], type: EstablishLineOfFire }
    - { id: lonerCloses, if: [NewEnemy, SeeEnemy], unless: [CanRange1], type: EstablishLineOfFire }
    - { id: lonerWakes, if: [NewEnemy], defer: true }

    - { id: reload, if: [NoAmmo], type: HideReload }
    - id: hurt
      if: [LightDamage]
      chance: 0.9
      do: [!type:CallOutOperator { line: Cover me!, key: CoverLine, later: true }]
      type: TakeCoverFromEnemy
    - { id: flinch, if: [LightDamage], type: SmallFlinch }
    - { id: kick, if: [CanMelee1], type: MeleeAttack1 }
    - id: launch
      if: [CanRange2]
      when: [!type:HasGrenadePrecondition { launcher: true }]
      slot: Grenade
      type: RangeAttack2

    - id: found
      if: [CanRange1]
      unless: [EnemyFacingMe]
      when: [!type:SquadEludedPrecondition {}]
      do: [!type:ReportEnemyOperator {}]
      type: FoundEnemy
    - { id: shoot, if: [CanRange1], slot: Engage, type: RangeAttack1 }
    - { id: throw, if: [CanRange1, CanRange2], slot: Grenade, type: RangeAttack2 }
    - { id: giveWay, if: [CanRange1], type: TakeCoverFromEnemy }

    - id: flush
      if: [Occluded, CanRange2]
      slot: Grenade
      do: [!type:CallOutOperator { line: Frag out! }]
      type: RangeAttack2
    - id: lost
      if: [Occluded]
      when: [!type:TargetWithinPrecondition { targetKey: LastKnownPosition, maxRange: 1.5 }]
      type: Search
    - id: charge
      if: [Occluded]
      slot: Engage
      do: [!type:CallOutOperator { line: Moving in!, key: ChargeLine, later: true }]
      type: EstablishLineOfFire
    - { id: standoff, if: [Occluded], do: [!type:CallOutOperator { line: Come on out!, chance: 0.5 }], type: Standoff }
    - { id: closeIn, if: [SeeEnemy], type: EstablishLineOfFire }

  types:
    TakeCoverFromEnemy:
      - {
          if: [CanRange2],
          has: [PartingShots],
          when: [!type:SquadRolePrecondition &inSquad { role: Member }],
          slot: Grenade,
          schedule: GruntTossGrenadeCover,
        }
      - { when: [*inSquad], schedule: GruntTakeCover }
      - { when: [!type:HasGrenadePrecondition {}], chance: 0.5, schedule: GruntGrenadeCover }
      - { schedule: GruntTakeCover }
    TakeCoverFailed:
      - { if: [CanMelee1], type: MeleeAttack1 }
      - { if: [CanRange1], slot: Engage, type: RangeAttack1 }
      - { type: Fail }
    Fail:
      - { has: [Enemy], schedule: GruntCombatFail }
      - { schedule: GruntFail }
    # One pick in ten rolls its stance again.
    RangeAttack1:
      - { chance: 0.05, do: [!type:RememberOperator { key: Standing }], schedule: GruntRangeAttack1B }
      - { chance: 0.053, do: [!type:ForgetOperator { key: Standing }], schedule: GruntRangeAttack1A }
      - { has: [Standing], schedule: GruntRangeAttack1B }
      - { schedule: GruntRangeAttack1A }
    Suppress:
      - {
          lacks: [HasSignalled],
          when: [*player],
          do: [!type:RememberOperator { key: HasSignalled }],
          schedule: GruntSignalSuppress,
        }
      - { schedule: GruntSuppress }
    VictoryDance:
      - { when: [!type:SquadRolePrecondition { role: Follower }], schedule: GruntFail }
      - { schedule: GruntVictoryDance }
    ChaseEnemyFailed: { type: TakeCoverFromEnemy }
    RangeAttack2: GruntRangeAttack2
    CombatFace: GruntCombatFace
    Search: GruntSweep
    TakeCoverFromBestSound: GruntTakeCoverFromBestSound
    EstablishLineOfFire: GruntEstablishLineOfFire
    FoundEnemy: GruntFoundEnemy
    HideReload: GruntHideReload
    Repel: GruntRepel
    RepelAttack: GruntRepelAttack
    RepelLand: GruntRepelLand

  conditions:
    NoAmmo: { when: [!type:GunEmptyPrecondition {}] }
    # What is within 2 m is kicked and not shot, unless it is a player.
    CanRange1:
      - if: [SeeEnemy]
        unless: [TooFar]
        when:
          - !type:TargetWithinPrecondition { minRange: 2, arc: 60 }
          - !type:ClearCorridorPrecondition &corridor {}
          - !type:ClearShotPrecondition &clear { breaksThrough: true }
      - { if: [SeeEnemy], when: [*player, !type:TargetWithinPrecondition { maxRange: 2, arc: 60 }, *corridor, *clear] }
    CanRange2: { state: Combat, unless: [Moving, TooFar, EnemyDead], when: [!type:CanThrowPrecondition {}], retry: 1 }

  reflexes:
    - { if: [Moving], has: [InCover], do: [!type:ForgetOperator &exposed { key: InCover }] }
    - { if: [Damage], has: [InCover], do: [*exposed] }
    - state: Idle
      has: [Asked]
      when: [!type:SquadQuietPrecondition &quiet {}]
      do: [!type:CallOutOperator { line: All quiet. }, !type:ForgetOperator { key: Asked }]
    - state: Idle
      when: [*inSquad, *quiet]
      chance: 0.001
      do: [!type:CallOutOperator { line: "Anything moving?" }, !type:TellSquadmateOperator { key: Asked }]

  activities:
    Walk: { speed: 1.5, instead: [{ when: [!type:HealthPrecondition &wounded { atMost: 20 }], activity: WalkHurt }] }
    Run: { speed: 5, instead: [{ when: [*wounded], activity: RunHurt }] }
    WalkHurt: { speed: 0.9 }
    RunHurt: { speed: 3 }
    Aim: { seconds: 0.3, turnSpeed: 240 }
    Crouch: { seconds: 0.3, turnSpeed: 240 }
    Burst:
      seconds: 0.4
      turnSpeed: 240
      events:
        &threeRounds [{ at: 0.1, do: !type:FireOperator &fire {} }, { at: 0.2, do: *fire }, { at: 0.3, do: *fire }]
    MeleeAttack1: { seconds: 0.6, turnSpeed: 240, events: [{ at: 0.3, do: !type:StrikeOperator {} }] }
    Throw: { seconds: 1.2, events: [{ at: 0.7, do: !type:ThrowGrenadeOperator {} }] }
    DropGrenade: { seconds: 0.6, events: [{ at: 0.4, do: !type:DropGrenadeOperator { fuse: 3 } }] }
    Signal: { seconds: 1.2 }
    VictoryDance: { seconds: 3 }
    Glide: { seconds: 1, turnSpeed: 60 }
    RopeAim:
      seconds: 0.3
      turnSpeed: 60
      instead: [{ when: [!type:TargetWithinPrecondition { arc: 60 }, *corridor, *clear], activity: RopeBurst }]
    RopeBurst: { seconds: 0.4, turnSpeed: 60, events: *threeRounds }
    Land: { seconds: 0.6 }
    Die: { seconds: 0.5, events: [{ at: 0, do: !type:SpawnOperator { proto: Rifle } }] }

- type: archetype
  id: ShotgunGrunt
  parent: Grunt
  activities:
    Burst: { seconds: 0.8, turnSpeed: 240, events: &oneShell [{ at: 0.1, do: *fire }] }
    RopeBurst: { seconds: 0.8, turnSpeed: 60, events: *oneShell }
    Die: { seconds: 0.5, events: [{ at: 0, do: !type:SpawnOperator { proto: Shotgun } }] }
