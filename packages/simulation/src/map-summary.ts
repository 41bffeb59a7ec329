import type { World } from "@populace/core";
import { Navigation, TileGrids } from "@populace/navigation";
import { Exits } from "./migration/exits.js";

export interface GridSummary {
  id: string;
  origin: [number, number];
  /** Left out when it is 0. */
  z?: number;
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

export function summarizeMap(world: World): MapSummary {
  const grids = world
    .use(TileGrids)
    .all()
    .map((grid): GridSummary => {
      const { id, origin, z, rotation, width, height } = grid.placement;
      return { id, origin: [...origin], ...(z ? { z } : {}), rotation, width, height, rows: grid.rows() };
    });
  return { grids, portals: summarizePortals(world) };
}

export function summarizePortals(world: World): MapSummary["portals"] {
  const navigation = world.use(Navigation);
  const own = navigation.graph.portals.map((portal) => {
    const [from, to] = navigation.endsOf(portal).map(({ x, y }): [number, number] => [x, y]);
    return { id: portal.id, from, to, docked: portal.docked };
  });
  // The far end of a portal to another world is not on this map.
  const exits = world.use(Exits).all.map(({ from: [x, y], surface: _, ...exit }): MapSummary["portals"][number] => ({
    ...exit,
    from: [x, y],
    to: [x, y],
  }));
  return [...own, ...exits];
}
