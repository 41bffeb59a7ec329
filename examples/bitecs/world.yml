prototypes: [watchman.yml]
grids:
  - file: level.tmx
