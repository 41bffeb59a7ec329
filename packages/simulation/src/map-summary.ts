import type { Point3, World } from "@populace/core";
import { GroundKinds, Meshes, Navigation, nameOfNeed, type TileGrid, TileGrids } from "@populace/navigation";
import { type MeshSummary, type PatchSummary, patchesOf, summarizeMesh } from "./mesh-summary.js";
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
  /** The index of each tile's kind of ground, as a digit in base 36, without the zeros that end a row. */
  ground?: string[];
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
  /** Each of these three is left out when it is empty. The first kind of ground has the index 1. */
  meshes?: MeshSummary[];
  grounds?: { id: string; speed: number; damage: number; needs?: string }[];
  patches?: PatchSummary[];
  portals: PortalSummary[];
}

const endAt = ({ x, y, z }: Point3): End => (z === 0 ? [x, y] : [x, y, z]);

function groundRowsOf(grid: TileGrid): Pick<GridSummary, "ground"> {
  const { width, height } = grid.placement;
  const kinds = grid.groundKinds();
  const ground = Array.from({ length: height }, (_, y) => {
    const row = kinds.subarray(y * width, (y + 1) * width);
    return Array.from(row.subarray(0, row.findLastIndex(Boolean) + 1), (kind) => kind.toString(36)).join("");
  });
  return ground.some(Boolean) ? { ground } : {};
}

export function summarizeMap(world: World): MapSummary {
  const kinds = world.use(GroundKinds);
  const grids = world
    .use(TileGrids)
    .all()
    .map((grid): GridSummary => {
      const { id, origin, z, rotation, width, height } = grid.placement;
      return {
        id,
        origin: [...origin],
        ...(z ? { z } : {}),
        rotation,
        width,
        height,
        rows: grid.rows(),
        ...(kinds.hasAny && groundRowsOf(grid)),
      };
    });
  const meshes = world.use(Meshes).all().map(summarizeMesh);
  const grounds = kinds.all
    .slice(1)
    .map(({ id, speed, damage, needs }) => ({ id, speed, damage, ...(needs !== 0 && { needs: nameOfNeed(needs) }) }));
  const patches = kinds.hasAny ? world.use(Meshes).all().flatMap(patchesOf) : [];
  return {
    grids,
    ...(meshes.length > 0 && { meshes }),
    ...(grounds.length > 0 && { grounds }),
    ...(patches.length > 0 && { patches }),
    portals: summarizePortals(world),
  };
}

/** Changes whenever the summary would. */
export function mapRevisionOf(world: World): number {
  const meshes = world.use(Meshes);
  const surfaces =
    world.use(TileGrids).revision + meshes.revision + meshes.regionRevision + world.use(GroundKinds).revision;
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
