export interface GridState {
  readonly id: string;
  /** Where the grid's (0, 0) corner lies. */
  readonly origin: readonly [number, number];
  /** Degrees clockwise about that corner. */
  readonly rotation: number;
  readonly width: number;
  readonly height: number;
  /** `#` wall, `.` floor, `~` void. Doors, windows and tables are anchored entities. */
  readonly rows: readonly string[];
}

export interface PortalState {
  readonly id: string;
  readonly from: readonly [number, number];
  readonly to: readonly [number, number];
  readonly docked: boolean;
  /** Set for one that leads to another world. Its `to` is then its `from`. */
  readonly world?: string;
}

export interface MapState {
  readonly grids: readonly GridState[];
  readonly portals: readonly PortalState[];
}

export interface RowChange {
  readonly grid: string;
  readonly y: number;
  readonly tiles: string;
}

export interface MapChanges {
  /** All the grids, when one has come, gone, moved or changed size. */
  readonly grids?: readonly GridState[];
  readonly rows?: readonly RowChange[];
  /** All the portals, when any has changed. */
  readonly portals?: readonly PortalState[];
}

/** The same for two grids that differ at most in their tiles. */
export function placementOf({ id, origin, rotation, width, height }: GridState): string {
  return JSON.stringify([id, origin, rotation, width, height]);
}

function layoutOf({ grids }: MapState): string {
  return grids.map(placementOf).join();
}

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
