prototypes: [cast.yml]
grids:
  - { id: village, file: village.tmx }
