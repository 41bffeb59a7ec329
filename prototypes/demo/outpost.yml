# Grunts hold a building of two floors against xenos that keep coming. It has stairs inside and out, and a drop from the balcony.
# Try `pathfinding routes`, `npc schedules squads` and `report sarge`, or `spawn Xeno 40 14`.
seed: 1
prototypes: [./outpost-cast.yml]
meshes:
  - { id: outpost, file: outpost.obj }
spawn:
  - { proto: Defender, name: sarge, at: [23.5, 14, 3.2], blackboard: { SquadLeader: true } }
  - { proto: Defender, name: baker, at: [20.8, 10, 3.2] }
  - { proto: Defender, name: cole, at: [20.8, 18, 3.2] }
  - { proto: ShotgunDefender, name: diaz, at: [19, 14, 0] }
  - { proto: Raider, count: 6, in: [39, 4, 4, 20], facing: 180 }
