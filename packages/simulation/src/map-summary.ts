import type { Point3, World } from "@populace/core";
import { Navigation, PathFlag, TileGrids } from "@populace/navigation";
import { Exits, entranceOf } from "./migration/exits.js";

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

/** x and y, and then z unless that is 0. */
type End = [number, number] | [number, number, number];

export interface PortalSummary {
  id: string;
  from: End;
  to: End;
  docked: boolean;
  world?: string;
  /** These three are a link's. */
  seconds?: number;
  oneWay?: boolean;
  needs?: string;
}

export interface MapSummary {
  grids: GridSummary[];
  portals: PortalSummary[];
}

const endAt = ({ x, y, z }: Point3): End => (z === 0 ? [x, y] : [x, y, z]);
const nameOfNeed = (needs: number): string | undefined =>
  Object.entries(PathFlag)
    .find(([, flag]) => flag === needs)?.[0]
    .toLowerCase();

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

export function summarizePortals(world: World): PortalSummary[] {
  const navigation = world.use(Navigation);
  const own = navigation.graph.portals.map((portal): PortalSummary => {
    const { id, docked, isLink, seconds, oneWay, needs } = portal;
    const [from, to] = navigation.endsOf(portal).map(endAt);
    const link = isLink && { seconds, oneWay, ...(needs !== 0 && { needs: nameOfNeed(needs) }) };
    return { id, from, to, docked, ...link };
  });
  // The far end of a portal to another world is not on this map.
  const exits = world.use(Exits).all.map((exit): PortalSummary => {
    const at = endAt(entranceOf(exit));
    return { id: exit.id, world: exit.world, from: at, to: at, docked: exit.docked };
  });
  return [...own, ...exits];
}
