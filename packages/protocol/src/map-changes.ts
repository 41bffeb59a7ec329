import type { GridState, MapChanges, MapState } from "./map-state.js";

/** A key that is equal for two grids that differ only in their tiles. */
export function placementOf({ id, origin, z, rotation, width, height }: GridState): string {
  return JSON.stringify([id, origin, z, rotation, width, height]);
}

const layoutOf = ({ grids }: MapState): string => grids.map(placementOf).join();
const digestsOf = ({ meshes = [] }: MapState): string => JSON.stringify(meshes.map(({ id, digest }) => [id, digest]));

const differ = (a: readonly unknown[] = [], b: readonly unknown[] = []): boolean =>
  a !== b && JSON.stringify(a) !== JSON.stringify(b);

export function diffMaps(before: MapState, after: MapState): MapChanges {
  const lists = {
    ...(digestsOf(before) !== digestsOf(after) && { meshes: after.meshes ?? [] }),
    ...(differ(before.grounds, after.grounds) && { grounds: after.grounds ?? [] }),
    ...(differ(before.patches, after.patches) && { patches: after.patches ?? [] }),
    ...(differ(before.portals, after.portals) && { portals: after.portals }),
  };
  if (layoutOf(before) !== layoutOf(after)) return { grids: after.grids, ...lists };
  const rows = after.grids.flatMap(({ id, rows, ground: kinds }, index) =>
    rows.flatMap((tiles, y) => {
      const [old, ground] = [before.grids[index], kinds?.[y] ?? ""];
      const isSame = tiles === old.rows[y] && ground === (old.ground?.[y] ?? "");
      return isSame ? [] : [{ grid: id, y, tiles, ...(ground !== "" && { ground }) }];
    }),
  );
  return rows.length > 0 ? { rows, ...lists } : lists;
}

function patchGrid({ ground: oldGround, ...grid }: GridState, changes: MapChanges["rows"] = []): GridState {
  const rows = [...grid.rows];
  const ground = rows.map((_, y) => oldGround?.[y] ?? "");
  for (const row of changes) if (row.grid === grid.id) [rows[row.y], ground[row.y]] = [row.tiles, row.ground ?? ""];
  return { ...grid, rows, ...(ground.some(Boolean) && { ground }) };
}

/** Returns the same object when nothing changed. */
export function patchMap(map: MapState, changes: MapChanges): MapState {
  if (!(changes.grids ?? changes.rows ?? changes.portals ?? changes.meshes ?? changes.grounds ?? changes.patches))
    return map;
  const { grids, rows, portals, meshes, grounds, patches } = { ...map, ...changes };
  return {
    grids: grids.map((grid) => patchGrid(grid, rows)),
    ...(meshes?.length ? { meshes } : {}),
    ...(grounds?.length ? { grounds } : {}),
    ...(patches?.length ? { patches } : {}),
    portals,
  };
}
