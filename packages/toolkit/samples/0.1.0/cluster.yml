checkpointSeconds: 2
rebalance: false
prototypes: [./cast.yml]
worlds:
  - { name: keep, file: world.yml }
  - { name: cellar, file: cellar.yml, seed: 3 }
  - { name: arena, sidecar: true }
