import type { World } from "@populace/core";
import { type Grid, Navigation, Terrain, worldX, worldY } from "@populace/navigation";
import { Exits } from "./migration/exits.js";

export interface GridSummary {
  id: string;
  origin: [number, number];
  /** Degrees clockwise. */
  rotation: number;
  width: number;
  height: number;
  /** Only `.`, `#` and `~`: doors, windows and tables are entities. */
  rows: string[];
}

export interface MapSummary {
  grids: GridSummary[];
  portals: { id: string; from: [number, number]; to: [number, number]; docked: boolean; world?: string }[];
}

/** By `Ground`. */
const CHARACTERS = ".#~";

export function summarizeMap(world: World): MapSummary {
  const terrain = world.use(Terrain);
  const grids = terrain.grids.flatMap((grid): GridSummary[] => {
    if (!grid) return [];
    const { id, origin, rotation, width, height } = grid;
    const rows = Array.from({ length: height }, (_, y) => {
      const row: string[] = [];
      for (let x = 0; x < width; x++) row.push(CHARACTERS[terrain.ground(grid, x, y)]);
      return row.join("");
    });
    return [{ id, origin: [...origin], rotation, width, height, rows }];
  });
  return { grids, portals: summarizePortals(world) };
}

export function summarizePortals(world: World): MapSummary["portals"] {
  const terrain = world.use(Terrain);
  const own = world.use(Navigation).graph.portals.map(({ id, ends, docked }) => {
    const [from, to] = ends.map(({ grid: index, x, y }): [number, number] => {
      const grid = terrain.grids[index] as Grid;
      return [worldX(grid, x, y), worldY(grid, x, y)];
    });
    return { id, from, to, docked };
  });
  // The far end of a portal to another world is not on this map.
  const exits = world
    .use(Exits)
    .all.map(({ from: [x, y], ...exit }): MapSummary["portals"][number] => ({ ...exit, from: [x, y], to: [x, y] }));
  return [...own, ...exits];
}
