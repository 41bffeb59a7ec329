- type: entity
  id: Watchman
  parent: Walker
  components:
    - { type: Senses, viewRange: 8 }
    - { type: NpcFactionMember, factions: [Defence] }
    - { type: HTN, rootTask: Watch }

- type: htnCompound
  id: Watch
  branches:
    - preconditions: [!type:KeyExistsPrecondition { key: Enemy }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:MoveToOperator { targetKey: Enemy, removeKeyOnFinish: false } }
        - !type:HTNPrimitiveTask { operator: !type:ArrestOperator { seconds: 0.5 } }
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:PatrolOperator { postKeys: [Post1, Post2] } }
