- type: entity
  id: Walker
  components:
    - { type: Body, radius: 0.35, speed: 4.5 }
    - { type: Health, max: 100 }
    - { type: Blackboard, values: { NavInteract: true } }
    - { type: Glyph, character: "@" }

- type: entity
  id: Dummy
  components:
    - { type: Body }
    - { type: Health, max: 100 }
    - { type: NpcFactionMember, factions: [Passive] }

# It looks for enemies like any fighter, but belongs to no faction and so finds none. A child that joins one fights.
- type: entity
  id: Wanderer
  parent: Walker
  components:
    - type: HTN
      rootTask: { task: FightOrRoam }
      blackboard: { IdleRange: 20, MinimumIdleTime: 0, MaximumIdleTime: 1 }
    - { type: MeleeWeapon, damage: 10 }

- type: entity
  id: Crew
  parent: Walker
  components:
    - type: HTN
      rootTask: { task: FollowOrRoam }
      blackboard: { IdleRange: 12, MinimumIdleTime: 1, MaximumIdleTime: 4, NavClimb: true }
    - { type: NpcFactionMember, factions: [Crew] }

- type: entity
  id: Turret
  components:
    - { type: Body, radius: 0.4, speed: 0 }
    - { type: Health, max: 200 }
    - { type: Gun, damage: 10, fireRate: 3 }
    - { type: NpcFactionMember, factions: [Defence] }
    - type: HTN
      rootTask: { task: ShootOrSpin }
      blackboard: { RotateSpeed: 3.141, MinimumIdleTime: 0.5, MaximumIdleTime: 2 }

- type: entity
  id: Xeno
  components:
    - { type: Body, radius: 0.35, speed: 4.5 }
    - { type: Health, max: 100 }
    - { type: MeleeWeapon, damage: 20 }
    - { type: NpcFactionMember, factions: [Xeno] }
    - { type: Blackboard, values: { NavPry: true, NavSmash: true, NavClimb: true } }
    - type: HTN
      rootTask: { task: HuntOrRoam }
      blackboard: { VisionRadius: 14, MinimumIdleTime: 0.5, MaximumIdleTime: 2 }
