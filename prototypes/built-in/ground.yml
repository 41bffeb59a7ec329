# Kinds of ground, for a grid's legend or a mesh's regions. A flier takes no notice of any.

- type: entity
  id: Mud
  components:
    - { type: Ground, speed: 0.5 }

- type: entity
  id: Water
  components:
    - { type: Ground, speed: 0.5, needs: swim }

- type: entity
  id: Lava
  components:
    - { type: Ground, damage: 20 }
