- type: entity
  id: Grunt
  components:
    - { type: Body, radius: 0.35, speed: 5 }
    - { type: Health, max: 50 }
    - &rifle { type: Gun, damage: 4, fireRate: 7.5, ammunition: 36, spread: 10, projectileSpeed: 60, loudness: 12 }
    - { type: MeleeWeapon, damage: 10, range: 2, attackRate: 1.7, shove: 1.5 }
    - { type: Grenades }
    - { type: Senses, viewCone: 78, hears: [World, Combat, Player, Danger] }
    - { type: SquadMember, slots: { Engage: 2, Grenade: 2 } }
    - { type: NpcFactionMember, factions: [Grunt] }
    - { type: Schedules, archetype: Grunt, blackboard: { RotateSpeed: 5.236, NavInteract: true } }
    - { type: Glyph, character: G }

- type: entity
  id: ShotgunGrunt
  parent: Grunt
  components:
    - &shotgun {
        type: Gun,
        damage: 5,
        pellets: 5,
        fireRate: 1.25,
        ammunition: 8,
        spread: 15,
        projectileSpeed: 60,
        loudness: 12,
      }
    - { type: Schedules, archetype: ShotgunGrunt }

- type: entity
  id: LauncherGrunt
  parent: Grunt
  components:
    - { type: Grenades, launcher: true }

- type: entity
  id: EasyGrunt
  parent: Grunt
  components:
    - { type: Gun, damage: 3 }
    - { type: MeleeWeapon, damage: 5 }

- type: entity
  id: HardGrunt
  parent: Grunt
  components:
    - { type: Health, max: 80 }
    - { type: Gun, damage: 5 }
    - { type: Blackboard, values: { PartingShots: true } }

- type: entity
  id: HardLauncherGrunt
  parent: HardGrunt
  components:
    - { type: Grenades, launcher: true, cooldown: 2, maxCooldown: 5 }

# It comes down a rope from wherever it is spawned.
- type: entity
  id: RappellingGrunt
  parent: Grunt
  components:
    - { type: Airborne, altitude: 12, speed: 5 }

# What they drop as they die.
- type: entity
  id: Rifle
  components: [{ type: Item }, *rifle, { type: Litter, seconds: 30 }, { type: Glyph, character: "}" }]

- type: entity
  id: Shotgun
  components: [{ type: Item }, *shotgun, { type: Litter, seconds: 30 }, { type: Glyph, character: "}" }]
