# All come back, the xenos late enough to leave time for a dance.

- type: entity
  id: Trooper
  parent: Grunt
  components: &trooper
    - { type: Health, max: 100 }
    - { type: Blackboard, values: { Squad: alpha } }
    - { type: Respawn, after: 15 }

- { type: entity, id: ShotgunTrooper, parent: ShotgunGrunt, components: *trooper }

- type: entity
  id: DepotShambler
  parent: Shambler
  components:
    - { type: Respawn, after: 75 }

# Once hit, it hides and stays hidden until something comes into view.
- type: archetype
  id: Lurker
  parent: Monster
  rules:
    - { id: duck, state: Combat, if: [Damage], unless: [Occluded, EnemyDead], type: TakeCoverFromEnemy }
    - { id: lurk, state: Combat, if: [Occluded], type: Standoff }
  activities:
    RangeAttack1: { seconds: 1.5, events: [{ at: 0.5, do: !type:FireOperator {} }] }

- type: entity
  id: Lurker
  components:
    - { type: Body, speed: 4 }
    - { type: Health, max: 130 }
    - { type: Gun, damage: 8, projectileSpeed: 20 }
    - { type: NpcFactionMember, factions: [Xeno] }
    - { type: Schedules, archetype: Lurker, blackboard: { RotateSpeed: 4 } }
    - { type: Respawn, after: 75 }
    - { type: Glyph, character: X }
