packages:
  - packages/*
  - apps/*
  - scripts
allowBuilds:
  esbuild: false
  msgpackr-extract: false
