import { z } from "zod";
import { flag, int, number, type TypeOf, text } from "./schema-types.js";

const point = z.tuple([number, number]);
/** x and y, and then z unless that is 0. */
const place = z.union([point, z.tuple([number, number, number])]);

export const gridState = z.object({
  id: text,
  /** Where the grid's (0, 0) corner lies. */
  origin: point,
  /** The height of its floor. It is left out when it is 0. */
  z: number.optional(),
  /** Degrees clockwise about that corner. */
  rotation: number,
  width: int,
  height: int,
  /** `#` wall, `.` floor, `~` void. Doors, windows and tables are anchored entities. */
  rows: z.array(text),
  /**
   * For each row, a digit in base 36 for each tile: 0 for plain, 1 for the first of the map's `grounds`, and so on. Zeros at the
   * end of a row are left out, and so is the whole if it has nothing else.
   */
  ground: z.array(text).optional(),
});
export type GridState = TypeOf<typeof gridState>;

/** A navigation mesh, as it was baked. The command `geometry` gives the level's triangles. */
export const meshState = z.object({
  id: text,
  /** Equal for meshes whose polygons and triangles are. */
  digest: text,
  /** The least x, y and z of its polygons and its level, and then the greatest. */
  bounds: z.tuple([number, number, number, number, number, number]),
  /** The polygons keep this far from walls. */
  radius: number,
  /** x, y and z of each, in whole millimetres. */
  vertices: z.array(int),
  /** Each is convex, and lists indices of vertices, clockwise on the map. Neighbours share the two at their edge's ends. */
  polygons: z.array(z.array(int)),
});
export type MeshState = TypeOf<typeof meshState>;

/** A kind of ground, such as mud. */
export const groundState = z.object({
  id: text,
  /** Multiplies the speed of whoever has its centre there. */
  speed: number,
  /** Each second. */
  damage: number,
  /** What a body must be able to do to get onto it. */
  needs: text.optional(),
});
export type GroundState = TypeOf<typeof groundState>;

/** A convex patch of a mesh's floor that is of some kind of ground. */
export const patchState = z.object({
  mesh: text,
  /** 1 for the first of the map's `grounds`. */
  kind: int,
  /** x, y and z of each corner, in whole millimetres. */
  corners: z.array(int),
});
export type PatchState = TypeOf<typeof patchState>;

/** A portal or a link. */
export const portalState = z.object({
  id: text,
  from: place,
  to: place,
  docked: flag,
  /** For a portal that leads to another world. Its `to` is then the same as its `from`. */
  world: text.optional(),
  /** For a link: how long it takes, and whether it leads only from `from`. */
  seconds: number.optional(),
  oneWay: flag.optional(),
  /** What a body must be able to do to take it: `jump`, `climb`, `swim` or `fly`. */
  needs: text.optional(),
});
export type PortalState = TypeOf<typeof portalState>;

export const mapState = z.object({
  grids: z.array(gridState),
  /** Each of these three may be left out when it is empty. */
  meshes: z.array(meshState).optional(),
  grounds: z.array(groundState).optional(),
  patches: z.array(patchState).optional(),
  portals: z.array(portalState),
});
export type MapState = TypeOf<typeof mapState>;

export const mapChanges = z.object({
  /** All the grids, when one was added, removed, moved or resized. */
  grids: z.array(gridState).optional(),
  /** All the meshes, when one was added or removed. */
  meshes: z.array(meshState).optional(),
  /** All the kinds of ground, and all the patches, when any has changed. */
  grounds: z.array(groundState).optional(),
  patches: z.array(patchState).optional(),
  /** All the portals, when any has changed. */
  portals: z.array(portalState).optional(),
  rows: z.array(z.object({ grid: text, y: int, tiles: text, ground: text.optional() })).optional(),
});
export type MapChanges = TypeOf<typeof mapChanges>;
