import { LIMITS } from "../limits.js";

export const TILED_LIMITS = {
  /** XML tags or JSON values in one file. A list of tile ids is one value, but each `<tile>` is a tag. */
  nodes: 1_100_000,
  /** In all the layers of a map. This is also what bounds decompression, at four bytes a tile. */
  layerTiles: 8 * LIMITS.mapSide * LIMITS.mapSide,
  /** For the shapes that are walls: the length of their edges, and the area within, in tiles of the map. */
  wallEdgeTiles: 2_000_000,
  wallAreaTiles: 8 * LIMITS.mapSide * LIMITS.mapSide,
  /** What the Zstandard format asks every decoder to support. */
  zstdWindowBytes: 8 * 1024 * 1024,
} as const;
