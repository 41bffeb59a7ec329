import { z } from "zod";
import { flag, int, number, type TypeOf, text } from "./schema-types.js";

const point = z.tuple([number, number]);

export const gridState = z.object({
  id: text,
  /** Where the grid's (0, 0) corner lies. */
  origin: point,
  /** Degrees clockwise about that corner. */
  rotation: number,
  width: int,
  height: int,
  /** `#` wall, `.` floor, `~` void. Doors, windows and tables are anchored entities. */
  rows: z.array(text),
});
export type GridState = TypeOf<typeof gridState>;

/** `world` is set for a portal that leads to another world. Its `to` is then the same as its `from`. */
export const portalState = z.object({ id: text, from: point, to: point, docked: flag, world: text.optional() });
export type PortalState = TypeOf<typeof portalState>;

export const mapState = z.object({ grids: z.array(gridState), portals: z.array(portalState) });
export type MapState = TypeOf<typeof mapState>;

export const mapChanges = z.object({
  /** All the grids, when one was added, removed, moved or resized. */
  grids: z.array(gridState).optional(),
  /** All the portals, when any has changed. */
  portals: z.array(portalState).optional(),
  rows: z.array(z.object({ grid: text, y: int, tiles: text })).optional(),
});
export type MapChanges = TypeOf<typeof mapChanges>;
