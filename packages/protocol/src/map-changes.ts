import type { GridState, MapChanges, MapState } from "./map-state.js";

/** A key that is equal for two grids that differ only in their tiles. */
export function placementOf({ id, origin, z, rotation, width, height }: GridState): string {
  return JSON.stringify([id, origin, z, rotation, width, height]);
}

const layoutOf = ({ grids }: MapState): string => grids.map(placementOf).join();
const digestsOf = ({ meshes = [] }: MapState): string => JSON.stringify(meshes.map(({ id, digest }) => [id, digest]));

export function diffMaps(before: MapState, after: MapState): MapChanges {
  const lists = {
    ...(digestsOf(before) !== digestsOf(after) && { meshes: after.meshes ?? [] }),
    ...(JSON.stringify(before.portals) !== JSON.stringify(after.portals) && { portals: after.portals }),
  };
  if (layoutOf(before) !== layoutOf(after)) return { grids: after.grids, ...lists };
  const rows = after.grids.flatMap(({ id, rows }, index) =>
    rows.flatMap((tiles, y) => (tiles === before.grids[index].rows[y] ? [] : [{ grid: id, y, tiles }])),
  );
  return rows.length > 0 ? { rows, ...lists } : lists;
}

/** Returns the same object when nothing changed. */
export function patchMap(map: MapState, { grids, rows, meshes = map.meshes, portals }: MapChanges): MapState {
  if (!grids && !rows && !portals && meshes === map.meshes) return map;
  const patched = (grids ?? map.grids).map((grid) => ({ ...grid, rows: [...grid.rows] }));
  for (const grid of patched) {
    for (const row of rows ?? []) if (row.grid === grid.id) grid.rows[row.y] = row.tiles;
  }
  return { grids: patched, ...(meshes?.length ? { meshes } : {}), portals: portals ?? map.portals };
}
