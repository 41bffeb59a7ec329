# Grunts hold a building of two floors against xenos that keep coming. It has stairs inside and out, and a drop from the balcony.
# Try `pathfinding routes`, `npc schedules squads` and `report sarge`, or `spawn Xeno 40 14`.
seed: 1
prototypes: [./outpost-cast.yml]
meshes:
  - { id: outpost, file: outpost.obj, regions: [{ id: bog, ground: Mud, in: [24, 19, 8, 4] }] }
links:
  - { id: drop, from: [23.3, 16.1, 3.2], to: [23.3, 18, 0], oneWay: true, needs: jump }
spawn:
  - { proto: Defender, name: sarge, at: [24.2, 14, 3.2], blackboard: { SquadLeader: true, Post: [24.2, 14, 3.2] } }
  - { proto: Defender, name: baker, at: [21.1, 10, 3.2], blackboard: { Post: [21.1, 10, 3.2] } }
  - { proto: Defender, name: cole, at: [21.1, 18, 3.2], blackboard: { Post: [21.1, 18, 3.2] } }
  - { proto: Defender, name: diaz, at: [21.1, 11, 0], blackboard: { Post: [21.1, 11, 0] } }
  - { proto: Raider, count: 6, in: [39, 4, 4, 20], facing: 180 }
