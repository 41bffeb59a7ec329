- type: remoteOperator
  id: ArrestOperator
  fields: { suspect: key }

- type: htnCompound
  id: Arrest
  branches:
    - tasks:
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator { targetKey: Suspect, rangeKey: MeleeRange, removeKeyOnFinish: false }
        - !type:HTNPrimitiveTask
          operator: !type:ArrestOperator { suspect: Suspect }

- type: entity
  id: Constable
  parent: Walker
  components:
    - { type: HTN, rootTask: { task: Arrest } }

- { type: checkSettings, id: Game, setByGame: [Suspect] }
