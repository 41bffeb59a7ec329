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

/** A key that is equal for two grids that differ only in their tiles. */
export function placementOf({ id, origin, rotation, width, height }: GridState): string {
  return JSON.stringify([id, origin, rotation, width, height]);
}

const layoutOf = ({ grids }: MapState): string => grids.map(placementOf).join();

export function diffMaps(before: MapState, after: MapState): MapChanges {
  const portals = JSON.stringify(before.portals) === JSON.stringify(after.portals) ? {} : { portals: after.portals };
  if (layoutOf(before) !== layoutOf(after)) return { grids: after.grids, ...portals };
  const rows = after.grids.flatMap(({ id, rows }, index) =>
    rows.flatMap((tiles, y) => (tiles === before.grids[index].rows[y] ? [] : [{ grid: id, y, tiles }])),
  );
  return rows.length > 0 ? { rows, ...portals } : portals;
}

/** Returns the same object when nothing changed. */
export function patchMap(map: MapState, { grids, rows, portals }: MapChanges): MapState {
  if (!grids && !rows && !portals) return map;
  const patched = (grids ?? map.grids).map((grid) => ({ ...grid, rows: [...grid.rows] }));
  for (const grid of patched) {
    for (const row of rows ?? []) if (row.grid === grid.id) grid.rows[row.y] = row.tiles;
  }
  return { grids: patched, portals: portals ?? map.portals };
}
