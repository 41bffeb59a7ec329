# A grunt that is shooting ignores a light hit, and forgets it by the next think. A heavy one ends the schedule.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      ####################
spawn:
  - { proto: Gunner, name: grunt, at: [2.5, 3.5] }
  - { proto: Target, at: [14.5, 3.5] }
script:
  - { time: 0.93, run: damage grunt 5 }
  - { time: 1.5, run: damage grunt 20 }
expect:
  - {
      after: 0.8,
      always: 0.7,
      entity: grunt,
      inspect: { schedules.schedule: { oneOf: [GruntRangeAttack1A, GruntRangeAttack1B] } },
    }
  - { after: 0.8, never: 0.7, entity: grunt, event: task, with: { cause: { exists: true } } }
  - { after: 0.8, within: 0.2, entity: grunt, inspect: { conditions: { contains: LightDamage } } }
  - { after: 1.05, never: 0.4, entity: grunt, inspect: { conditions: { contains: LightDamage } } }
  - {
      after: 1.5,
      within: 0.2,
      entity: grunt,
      event: task,
      with: { cause: HeavyDamage, rule: { oneOf: [hurt, flinch] } },
    }
