# Short acts that nothing cuts short, and what a monster does in the states that are imposed on it.

- type: schedule
  id: SmallFlinch
  tasks:
    - !type:RememberOperator { key: Flinched }
    - !type:PlayActivityOperator { activity: Flinch }

- type: schedule
  id: AlertSmallFlinch
  tasks:
    - !type:RememberOperator { key: Flinched }
    - !type:PlayActivityOperator { activity: Flinch }
    - !type:SetScheduleOperator { to: AlertFace }

- { type: schedule, id: ArmWeapon, tasks: [!type:PlayActivityOperator { activity: Arm }] }
- { type: schedule, id: Cower, tasks: [!type:PlayActivityOperator { activity: Cower }] }
- { type: schedule, id: VictoryDance, tasks: [!type:PlayActivityOperator { activity: VictoryDance }] }
- { type: schedule, id: Die, tasks: [!type:PlayActivityOperator { activity: Die }] }
- { type: schedule, id: Error, indefinite: true, tasks: [!type:PauseOperator {}] }

# A script: go to `ScriptMark`, face `ScriptFacing`, wait for `ScriptCue`, and play `ScriptActivity`.
- type: schedule
  id: ScriptWalk
  interrupts: [Damage]
  tasks:
    - !type:RouteOperator { targetKey: ScriptMark }
    - !type:SetActivityOperator { activity: Walk }
    - !type:FollowRouteOperator
    - !type:SetScheduleOperator { to: ScriptFace }

- type: schedule
  id: ScriptRun
  interrupts: [Damage]
  tasks:
    - !type:RouteOperator { targetKey: ScriptMark }
    - !type:SetActivityOperator { activity: Run }
    - !type:FollowRouteOperator
    - !type:SetScheduleOperator { to: ScriptFace }

- type: schedule
  id: ScriptFace
  interrupts: [Damage]
  tasks:
    - !type:FaceOperator { targetKey: ScriptFacing }
    - !type:SetScheduleOperator { to: ScriptWait }

- type: schedule
  id: ScriptWait
  interrupts: [Damage]
  tasks:
    - !type:PauseOperator { untilKey: ScriptCue }
    - !type:ForgetOperator { key: ScriptCue }
    - !type:PlayActivityOperator { key: ScriptActivity }
    - !type:SuggestStateOperator { state: Idle }

# While it is prone. Whatever holds it sets `Bitten` when it starts to chew.
- type: schedule
  id: Held
  indefinite: true
  tasks:
    - !type:SetActivityOperator { activity: Grabbed }
    - !type:PauseOperator { untilKey: Bitten }
    - !type:SetActivityOperator { activity: Bitten }
    - !type:PauseOperator
