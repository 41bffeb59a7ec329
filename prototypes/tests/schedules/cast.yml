# Stands still, and outlasts any test.
- type: entity
  id: Target
  parent: Dummy
  components: [{ type: Health, max: 100000 }]

- type: entity
  id: Intruder
  parent: Target
  components: [{ type: Observer }, { type: Body, speed: 6 }]

- type: entity
  id: Rifleman
  parent: Grunt
  components: [{ type: Grenades, count: 0 }, { type: Health, max: 500 }]

- type: entity
  id: Gunner
  parent: Rifleman
  components: [{ type: Gun, ammunition: 10000 }]

- type: entity
  id: LastBurst
  parent: Rifleman
  components: [{ type: Gun, ammunition: 3 }]

# Drops one grenade on its cue.
- type: schedule
  id: DropOne
  indefinite: true
  tasks:
    - !type:PauseOperator { untilKey: Cue }
    - !type:DropGrenadeOperator { fuse: 1.1 }
    - !type:PauseOperator
- { type: archetype, id: Mine, parent: Monster, types: { IdleStand: DropOne } }
- type: entity
  id: Mine
  components:
    - { type: Schedules, archetype: Mine, blackboard: { AvoidsGrenades: false } }
    - { type: Grenades, damage: 1 }

- {
    type: schedule,
    id: Salute,
    tasks: [!type:CallOutOperator { line: Rest well. }, !type:PlayActivityOperator { activity: Signal }],
  }
- { type: archetype, id: Gentleman, parent: Grunt, types: { VictoryDance: Salute } }
- type: entity
  id: Gentleman
  parent: Grunt
  components: [{ type: Schedules, archetype: Gentleman }]

- { type: schedule, id: Ping, tasks: [!type:SetScheduleOperator { to: Pong }] }
- { type: schedule, id: Pong, tasks: [!type:SetScheduleOperator { to: Ping }] }
- { type: archetype, id: Looper, parent: Monster, types: { IdleStand: Ping } }
- { type: entity, id: Looper, components: [{ type: Schedules, archetype: Looper }] }

# It cannot turn, so the turn never ends.
- { type: schedule, id: AboutTurn, onFail: Cower, tasks: [!type:TurnOperator { by: 90 }] }
- { type: archetype, id: Statue, parent: Monster, types: { IdleStand: AboutTurn } }
- {
    type: entity,
    id: Statue,
    components: [{ type: Schedules, archetype: Statue, blackboard: { RotateSpeed: 0.0001 } }],
  }

- { type: npcFaction, id: Nemesis }
- { type: npcFaction, id: Hunter, hostile: [Passive], nemesis: [Nemesis] }
- { type: entity, id: Nemesis, parent: Target, components: [{ type: NpcFactionMember, factions: [Nemesis] }] }
- { type: entity, id: Hunter, parent: Gunner, components: [{ type: NpcFactionMember, factions: [Hunter] }] }

# It has one way of attacking of each kind that the base rules know, to be used from ever nearer.
- type: archetype
  id: Chimera
  parent: SquadMonster
  conditions:
    CanRange1: { if: [SeeEnemy], when: [!type:TargetWithinPrecondition { minRange: 10 }] }
    CanMelee1: { if: [SeeEnemy], when: [!type:TargetWithinPrecondition { maxRange: 1.2 }] }
  activities:
    RangeAttack1: { seconds: 0.5, events: [{ at: 0.2, do: !type:FireOperator {} }] }
    RangeAttack2: { seconds: 0.5 }
    MeleeAttack1: { seconds: 0.5 }
    MeleeAttack2: { seconds: 0.5 }
    VictoryDance: { seconds: 1 }
    Tinker: { seconds: 2 }
- type: entity
  id: Chimera
  parent: Shambler
  components: [{ type: Schedules, archetype: Chimera }, { type: Gun, damage: 1 }, { type: Health, max: 500 }]
- { type: entity, id: Workbench, components: [{ type: HintSpot, activity: Tinker }] }

- {
    type: entity,
    id: Recruit,
    parent: Gunner,
    components: [{ type: Blackboard, values: { Squad: red, Gagged: true } }, { type: Body, speed: 0 }],
  }

# Each is kept in one schedule while it is idle.
- { type: archetype, id: Waiter, parent: Grunt, types: { IdleStand: GruntWaitInCover } }
- { type: entity, id: Waiter, parent: Rifleman, components: [{ type: Schedules, archetype: Waiter }] }

# It is in no squad, and its grenades do no harm.
- type: entity
  id: Trapper
  parent: Grunt
  components:
    [{ type: SquadMember, size: 1 }, { type: Grenades, damage: 0, cooldown: 1000 }, { type: Health, max: 500 }]

# It shoots monsters, and none makes an enemy of it.
- {
    type: entity,
    id: Sniper,
    parent: Turret,
    components: [{ type: Gun, damage: 1, fireRate: 1 }, { type: Blackboard, values: { NoTarget: true } }],
  }
