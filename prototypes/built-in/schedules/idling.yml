# What a monster does while it has no enemy. A schedule's id is also the type that asks for it.

- type: schedule
  id: IdleStand
  interrupts: &anything [NewEnemy, SeeFear, Damage, Provoked, HearSound, Smell]
  sounds: &allKinds [World, Combat, Player, Danger, Carcass, Meat, Garbage]
  tasks:
    - !type:PauseOperator { seconds: 5 }

- type: schedule
  id: IdleLookAround
  interrupts: *anything
  sounds: *allKinds
  tasks:
    - !type:PauseOperator { seconds: 1, upTo: 3 }
    - !type:TurnOperator { by: 120 }

# For one that waits to be set off by the map. Remove its key `AwaitsTrigger` to do that.
- type: schedule
  id: IdleTrigger
  interrupts: [Damage]
  interruptWhen: [!type:KeyNotExistsPrecondition { key: AwaitsTrigger }]
  tasks:
    - !type:PauseOperator { seconds: 5 }

- type: schedule
  id: IdleWalk
  interrupts: [NewEnemy, Damage, Provoked, HearSound, Smell]
  sounds: [Combat, Carcass, Meat, Garbage]
  tasks:
    - !type:SetActivityOperator { activity: Walk }
    - !type:PatrolOperator { postKeys: [Post1, Post2, Post3, Post4, Post5, Post6, Post7, Post8] }

- type: schedule
  id: ActiveIdle
  interrupts: [NewEnemy, Damage, Provoked, HearSound]
  sounds: [World, Combat, Player, Danger]
  onFail: IdleStand
  tasks:
    - !type:ClaimSpotOperator
    - !type:StorePositionOperator
    - !type:RouteOperator { targetKey: Spot }
    - !type:SetActivityOperator { activity: Walk }
    - !type:FollowRouteOperator
    - !type:FaceOperator { targetKey: Spot, alike: true }
    - !type:PlayActivityOperator { key: SpotActivity }
    - !type:RouteOperator { targetKey: StoredPosition }
    - !type:SetActivityOperator { activity: Walk }
    - !type:FollowRouteOperator
    - !type:ForgetOperator { key: StoredPosition }

- type: schedule
  id: AlertFace
  interrupts: [NewEnemy, SeeFear, Damage, Provoked, HearDanger]
  sounds: [World, Combat, Player, Danger]
  tasks:
    - !type:FaceOperator { targetKey: Disturbance }
    # It follows a noise that goes on, and does not start afresh at each report.
    - !type:PauseOperator { seconds: 3, facingKey: Disturbance }

- type: schedule
  id: AlertStand
  interrupts: [NewEnemy, SeeEnemy, SeeFear, Damage, Provoked, HearSound, Smell]
  sounds: *allKinds
  tasks:
    - !type:PauseOperator { seconds: 20 }
    - !type:SuggestStateOperator { state: Idle }

- type: schedule
  id: InvestigateSound
  interrupts: [NewEnemy, SeeFear, Damage, HearDanger]
  sounds: [Danger]
  tasks:
    - !type:StorePositionOperator
    - !type:RouteOperator { targetKey: BestSound, range: 1 }
    - !type:FaceOperator { targetKey: Route }
    - !type:SetActivityOperator { activity: Walk }
    - !type:FollowRouteOperator { range: 1 }
    - !type:SetActivityOperator { activity: Idle }
    - !type:PauseOperator { seconds: 10 }
    - !type:RouteOperator { targetKey: StoredPosition }
    - !type:SetActivityOperator { activity: Walk }
    - !type:FollowRouteOperator
    - !type:ForgetOperator { key: StoredPosition }

- type: schedule
  id: Ambush
  interrupts: [NewEnemy, Damage, Provoked]
  tasks:
    - !type:PauseOperator

- type: schedule
  id: Fail
  interrupts: [CanAttack]
  tasks:
    - !type:PauseOperator { seconds: 2 }
    - !type:AwaitPlayerOperator
