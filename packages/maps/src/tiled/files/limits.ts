import { LIMITS } from "@populace/content";

export const TILED_LIMITS = {
  /** XML tags or JSON values in one file. A list of tile ids is one value, but each `<tile>` is a tag. */
  nodes: 1_100_000,
  /** In all the layers of a map. This is also what bounds decompression, at four bytes a tile. */
  layerTiles: 8 * LIMITS.mapSide * LIMITS.mapSide,
  /** For shapes that are walls: their corners, and the length of their edges in tiles of the map. */
  wallCorners: 8_000_000,
  wallEdgeTiles: 2_000_000,
  /** The area of those shapes, and of tiles that do not lie in their own cell. */
  wallAreaTiles: 8 * LIMITS.mapSide * LIMITS.mapSide,
  /** In one property of a spawn. */
  classMembers: 1000,
  /** What the Zstandard format asks every decoder to support. */
  zstdWindowBytes: 8 * 1024 * 1024,
} as const;
