# It runs from the warning of a grenade.
prototypes: [cast.yml]
grids:
  - tiles: |
      ################
      #..............#
      #..............#
      ################
spawn:
  - { proto: Soldier, name: ann, at: [5.5, 1.5] }
script:
  - { time: 1, run: sound Danger 4.5 1.5 6 2 }
expect:
  - { after: 1, within: 2, entity: ann, near: [4.5, 1.5], distance: { above: 6 } }
