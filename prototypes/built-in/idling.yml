- type: htnCompound
  id: Pause
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:RandomOperator { targetKey: IdleTime, minKey: MinimumIdleTime, maxKey: MaximumIdleTime }
        - !type:HTNPrimitiveTask
          operator: !type:WaitOperator { key: IdleTime }

# Walks to a random spot within IdleRange, and pauses there.
- type: htnCompound
  id: Roam
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:PickAccessibleOperator { rangeKey: IdleRange }
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator {}
        - !type:HTNCompoundTask { task: Pause }

- type: htnCompound
  id: Spin
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:PickRandomRotationOperator {}
        - !type:HTNPrimitiveTask
          operator: !type:RotateToTargetOperator {}
        - !type:HTNCompoundTask { task: Pause }

# Catches up with FollowTarget when it gets FollowRange away on foot, and waits while it is near. With none, it roams.
- type: htnCompound
  id: FollowOrRoam
  branches:
    - preconditions:
        - !type:CoordinatesNotInRangePrecondition { targetKey: FollowTarget, rangeKey: FollowRange }
      tasks:
        - !type:HTNPrimitiveTask
          operator:
            !type:MoveToOperator { targetKey: FollowTarget, rangeKey: FollowCloseRange, removeKeyOnFinish: false }
    - preconditions:
        - !type:CoordinatesInRangePrecondition { targetKey: FollowTarget, rangeKey: FollowRange }
      tasks:
        - !type:HTNCompoundTask { task: Pause }
    - tasks:
        - !type:HTNCompoundTask { task: Roam }
