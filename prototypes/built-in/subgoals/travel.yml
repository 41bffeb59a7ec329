# Getting about, and doors. A door that a finder gives is placed at its doorstep.

- type: plannerAction
  id: TravelTo
  as: Goal
  # With `Enter`, it is enough to be in the goal's room and within so many metres.
  with: { Range: 0.3, Enter: 0, LookRound: false }
  conditions:
    - name: a way there
      if: walkable(Goal)
      coarse: reachable(Goal)
      abstract: not cutOff(Goal)
      recheck: true
      resolvers: &forcing
        - { action: UnlockDoor, on: !type:LockedDoors {} }
        - { action: DestroyDoor, on: !type:LockedDoors {} }
    - { name: no long way round, if: detour(Goal) < 20, optional: true, resolvers: *forcing }
  let:
    - Gait = if(Pace > 0, min(Pace, speed), speed)
  seconds:
    exact: route(Goal) / Gait + 1.5 * LookRound
    coarse: route(Goal) / Gait + 1.5 * LookRound
    abstract: 1.5 * distance(Goal) / Gait
  harm: 0.2 * menace * min(distance(Goal), 20) / Gait
  effects:
    - OwnerCoordinates = Goal
  done: Enter > 0 and distance(Goal) <= Enter and inside(Goal)
  # Crowds and doors hold it up by more than any estimate. It fails by itself once it makes no headway.
  timeout: 300
  tasks:
    - !type:TravelOperator {}
    - { if: LookRound, do: !type:TurnOperator { by: 120 } }
    - { if: LookRound, do: !type:PauseOperator { seconds: 0.3 } }
    - { if: LookRound, do: !type:TurnOperator { by: 120 } }
    - { if: LookRound, do: !type:PauseOperator { seconds: 0.3 } }
  finally: [!type:SurveyOperator {}]
  links:
    - { to: OpenDoor, failed: Fail }

- type: plannerAction
  id: OpenDoor
  as: Door
  conditions:
    - { name: it to be unlocked, if: not locked(Door), resolvers: [UnlockDoor, DestroyDoor] }
    - { name: to be beside it, if: distance(Door) <= 1.3, resolvers: &toDoor [{ action: TravelTo, on: Door }] }
  seconds: 0.3
  done: elapsed > 0 and not shut(Door)
  tasks:
    - !type:ExamineOperator &examine { targetKey: Door }
    - { if: locked(Door) and holdsKey(Door), do: !type:DoorOperator &unlock { act: Unlock } }
    - !type:DoorOperator { act: Open }
  finally: [*examine]

- type: plannerAction
  id: UnlockDoor
  as: Door
  conditions:
    - name: its key
      if: holdsKey(Door)
      resolvers:
        - { action: CollectItem, on: !type:KnownItems { opensKey: Door, within: 150, most: 2 } }
        - { action: ScavengeContainer, on: !type:KnownContainers { opensKey: Door, within: 150, most: 1 } }
        - { action: Trade, on: !type:Wares { opensKey: Door, most: 1 } }
    - &beside { name: to be beside it, if: distance(Door) <= 0.7, resolvers: *toDoor }
  seconds: 0.3
  effects:
    - locked(Door) = 0
  tasks: [*unlock]
  finally: [*examine]

- type: plannerAction
  id: DestroyDoor
  as: Door
  conditions:
    - { name: a door that can be broken, if: healthOf(Door) > 0 }
    - { name: a weapon, if: firepower > 0 }
    - *beside
  seconds: 1 + healthOf(Door) / firepower
  # The noise draws enemies, and the rounds are gone.
  harm: 6
  spent: healthOf(Door) / 20
  effects:
    - locked(Door) = 0
  with: { Razing: true }
  done: not Razing
  repeat: true
  tasks:
    - { if: shut(Door), do: !type:BurstOperator { targetKey: Door, seconds: 2 } }
    # Paths see the gap only after the next rebuild.
    - { if: not shut(Door), do: !type:PauseOperator { seconds: 0.5 } }
    - !type:ComputeOperator { key: Razing, value: shut(Door) }
  finally: [*examine]

- type: plannerAction
  id: ShutDoor
  as: Door
  conditions:
    # One that it has yet to go through will be open by then.
    - { name: an open door, if: elapsed > 0 or not shut(Door) or distance(Door) > 0.7 or Passing }
    - *beside
  seconds: 0.4
  with: { Range: 0.12 }
  # It steps clear of the doorway first.
  tasks: [!type:TravelOperator { targetKey: Door }, !type:DoorOperator { act: Shut }]

- type: plannerAction
  id: LockDoor
  as: Door
  conditions:
    - { name: its key, if: holdsKey(Door) }
    - { name: it to be unlocked, if: not locked(Door) }
    - name: to have shut it
      if: distance(Door) <= 0.7 and shut(Door)
      resolvers: [{ action: ShutDoor, with: { Passing: true } }]
  seconds: 0.3
  effects:
    - locked(Door) = 1
  tasks: [!type:DoorOperator { act: Lock }]
  finally: [*examine]
