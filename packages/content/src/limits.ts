import { MAX_GRID_SIDE } from "@populace/core";

/** Limits on files. Each is far above real use, so that a wrong file is refused quickly and not loaded slowly. */
export const LIMITS = {
  fileBytes: 40 * 1024 * 1024,
  /** Line ends and the marks that can start a value, in one YAML file. A row of tiles is one token. */
  yamlTokens: 500_000,
  syntaxErrors: 100,
  nesting: 64,
  /** The number of values that one file's aliases expand to, in total. */
  aliasedValues: 200_000,
  ancestors: 256,
  variants: 256,
  mapSide: MAX_GRID_SIDE,
  worldTiles: 4 * 4096 * 4096,
  legendEntries: 4096,
  coordinate: 1e6,
  /** A level's file may hold its textures too. */
  meshBytes: 256 * 1024 * 1024,
  meshTriangles: 2_000_000,
  bakedTriangles: 250_000,
  /** In metres, of the floors of a level that is to be baked. */
  meshWidth: 10_000,
  meshRise: 1000,
  meshCells: 64_000_000,
  meshLinks: 5000,
  cellsInRadius: 32,
} as const;
