# The demo's defenders shoot down from the upper floor and keep to the building, while raiders climb the stairs to them.
prototypes: [../demo/outpost-cast.yml]
meshes:
  - { id: outpost, file: ../demo/outpost.obj, regions: [{ id: bog, ground: Mud, in: [24, 19, 8, 4] }] }
links:
  - { id: drop, from: [23.3, 16.1, 3.2], to: [23.3, 18, 0], oneWay: true, needs: jump }
spawn:
  - { proto: Defender, name: sarge, at: [24.2, 14, 3.2], blackboard: { SquadLeader: true, Post: [24.2, 14, 3.2] } }
  - { proto: Defender, name: baker, at: [21.1, 10, 3.2], blackboard: { Post: [21.1, 10, 3.2] } }
  - { proto: Defender, name: cole, at: [21.1, 18, 3.2], blackboard: { Post: [21.1, 18, 3.2] } }
  - { proto: Defender, name: diaz, at: [21.1, 11, 0], blackboard: { Post: [21.1, 11, 0] } }
  - { proto: Raider, count: 6, in: [39, 4, 4, 20], facing: 180 }
expect:
  - { within: 5, event: damaged, proto: Raider, with: { by: sarge } }
  - { within: 45, proto: Raider, count: any, in: [6, 8, 19, 14], z: 3.2 }
  - { within: 45, proto: Raider, event: died, count: { atLeast: 6 } }
  - { within: 45, proto: Defender, event: damaged }
  - { never: 45, proto: Defender, count: any, in: [32, 0, 12, 28], z: 0 }
  - { never: 45, fault: stuck }
  - { never: 45, fault: jitter }
  - { never: 45, fault: planFlapping }
  - { never: 45, fault: futileAttacks }
  # A defender rightly holds its fire while a squadmate is in the way.
  - { never: 45, proto: Raider, fault: neverAttacks }
  - { never: 45, fault: safeSpot }
  - { never: 45, fault: noResponse }
  - { never: 45, fault: neverHits }
  - { never: 45, fault: packQueues }
  - { never: 45, fault: targetFlapping }
