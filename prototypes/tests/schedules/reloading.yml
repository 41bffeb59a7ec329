# With cover, an empty grunt hides and then reloads. Without, it reloads in place, and a heavy hit leaves it empty.
prototypes: [cast.yml]
grids:
  - tiles: |
      ####################
      #...#..............#
      #...#..............#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      ####################
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      #..................#
      ####################
spawn:
  - { proto: LastBurst, name: covered, at: [3.5, 5.5] }
  - { proto: Target, at: [16.5, 3.5] }
  - { proto: LastBurst, name: exposed, at: [3.5, 12.5] }
  - { proto: Target, at: [16.5, 12.5] }
script:
  - { time: 2.2, run: damage exposed 20 }
expect:
  - within: 2
    entity: covered
    event: task
    with: { task: GruntHideReload, cause: NoAmmo }
    then:
      - {
          within: 4,
          entity: covered,
          event: loadedGun,
          key: { InCover: true },
          near: [3.5, 5.5],
          distance: { above: 2 },
        }
  - within: 2
    entity: exposed
    event: task
    with: { task: Reload, cause: TaskFailed }
    then:
      - { within: 1.5, entity: exposed, event: task, with: { cause: HeavyDamage, rule: reload } }
      - { never: 1.4, entity: exposed, event: loadedGun }
      - { within: 1, entity: exposed, event: loadedGun, near: [3.5, 12.5], distance: 0.1 }
  - { never: 3.6, entity: exposed, event: loadedGun }
