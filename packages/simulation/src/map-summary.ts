import type { Point3, World } from "@populace/core";
import { Meshes, Navigation, PathFlag, TileGrids } from "@populace/navigation";
import { type MeshSummary, summarizeMesh } from "./mesh-summary.js";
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
  /** Left out when there are none. */
  meshes?: MeshSummary[];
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
  const meshes = world.use(Meshes).all().map(summarizeMesh);
  return { grids, ...(meshes.length > 0 && { meshes }), portals: summarizePortals(world) };
}

/** Changes whenever the summary would. */
export function mapRevisionOf(world: World): number {
  const surfaces = world.use(TileGrids).revision + world.use(Meshes).revision;
  return surfaces + world.use(Navigation).portalRevision + world.use(Exits).revision;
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
