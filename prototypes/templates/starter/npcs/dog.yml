# The first branch that can be planned wins: catch up if left behind, and otherwise wait.
- type: htnCompound
  id: StayClose
  branches:
    - preconditions:
        - !type:CoordinatesNotInRangePrecondition { targetKey: FollowTarget, rangeKey: FollowRange }
      tasks:
        - !type:HTNPrimitiveTask
          operator:
            !type:MoveToOperator { targetKey: FollowTarget, rangeKey: FollowCloseRange, removeKeyOnFinish: false }
        - !type:HTNPrimitiveTask
          operator: !type:SpeakOperator { speech: Woof! }
    - tasks:
        - !type:HTNCompoundTask { task: Pause }

- type: entity
  id: Dog
  parent: Walker
  components:
    - { type: Glyph, character: d }
    - type: HTN
      rootTask: { task: StayClose }
      blackboard: { FollowRange: 4, FollowCloseRange: 1.5 }
