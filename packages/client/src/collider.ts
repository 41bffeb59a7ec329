import type { BodyMotion, GridState, MeshState, Mirror, PatchState, Solid } from "@populace/protocol";
import {
  FLOOR_REACH_METRES,
  gridToWorld,
  groundKindOf,
  groundOf,
  type Point,
  type Point3,
  tileAt,
  worldToGrid,
} from "./map-geometry.js";
import { type FloorPolygon, nearestOn, polygonOf, polygonsNear, polygonsOf } from "./mesh-geometry.js";

export interface Disc extends Point {
  /** The height of its floor, where there are several. */
  readonly z?: number;
  readonly radius: number;
}

/** Slides a disc along the edges of one grid or mesh, and along its solid entities, by the rule that the server uses. */
export interface Collider {
  slide(from: Point3, dx: number, dy: number): Point3;
  /** The kind of ground at a point, or 0. */
  kindAt(point: Point3): number;
}

type Box = Pick<Solid, "area" | "turn">;

/** What an anchored entity fills, and the height of its floor. */
interface Obstacle extends Box {
  readonly z: number;
}

/** Overlaps smaller than this are rounding, not contact. */
const SKIN_METRES = 1e-7;
const MAX_PUSHES = 6;
/** No part of a step is longer than this share of the radius, so the centre never gets into a solid. */
const STEP_RADII = 0.7;
/** On a mesh, floor that is further above or below than this is not reached in one part of a step. */
const LEVEL_METRES = 1;

/** In place of a mask of the kinds of ground that stop a body. */
export const FLIES = 1;

const isBarred = (barred: number, kind: number): boolean => kind > 0 && (barred & (1 << kind)) !== 0;
const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** The way from the nearest point of a box to a point. */
function awayFrom({ area: [left, top, width, height], turn = 0 }: Box, x: number, y: number): [number, number] {
  const [cos, sin, dx, dy] = [Math.cos(turn), Math.sin(turn), x - left - width / 2, y - top - height / 2];
  const beyond = (offset: number, size: number): number => offset - clamp(offset, -size / 2, size / 2);
  const [along, across] = [beyond(dx * cos + dy * sin, width), beyond(dy * cos - dx * sin, height)];
  return [along * cos - across * sin, along * sin + across * cos];
}

/** Pushes a disc clear, deepest overlap first. That fails in a gap too narrow, and from inside a solid. */
function settle(x: number, y: number, radius: number, solidsAt: (x: number, y: number) => Box[]): Point | undefined {
  for (let push = 0; push <= MAX_PUSHES; push++) {
    let [dx, dy, distance] = [0, 0, Infinity];
    for (const box of solidsAt(x, y)) {
      const [awayX, awayY] = awayFrom(box, x, y);
      const away = Math.hypot(awayX, awayY);
      if (away < distance) [dx, dy, distance] = [awayX, awayY, away];
    }
    if (distance >= radius - SKIN_METRES) return { x, y };
    if (distance === 0) return undefined;
    x += dx * (radius / distance - 1);
    y += dy * (radius / distance - 1);
  }
  return undefined;
}

/** Takes a step in short parts, for as long as `arrive` finds a place near the end of each. */
function inParts<P extends Point>(
  from: P,
  dx: number,
  dy: number,
  radius: number,
  arrive: (x: number, y: number, from: P) => P | undefined,
): P {
  const parts = Math.ceil(Math.hypot(dx, dy) / (STEP_RADII * radius));
  let at = from;
  for (let part = 0; part < parts; part++) {
    const next = arrive(at.x + dx / parts, at.y + dy / parts, at);
    if (!next) break;
    at = next;
  }
  return at;
}

function gridCollider(grid: GridState, obstacles: readonly Obstacle[], radius: number, barred: number): Collider {
  const kindUnder = ({ x, y }: Point): number => groundKindOf(grid, Math.floor(x), Math.floor(y));
  function stops(column: number, row: number, kinds: number): boolean {
    const tile = groundOf(grid, column, row);
    if (tile === "~" && barred === FLIES) return grid.rows[row]?.[column] === undefined;
    return tile !== "." || isBarred(kinds, groundKindOf(grid, column, row));
  }
  function solidsAt(x: number, y: number, kinds: number): Box[] {
    const solids: Box[] = [...obstacles];
    for (let row = Math.floor(y - radius); row < y + radius; row++) {
      for (let column = Math.floor(x - radius); column < x + radius; column++)
        if (stops(column, row, kinds)) solids.push({ area: [column, row, 1, 1] });
    }
    return solids;
  }
  return {
    slide(from, dx, dy) {
      if (dx === 0 && dy === 0) return from;
      const start = worldToGrid(grid, from);
      const end = worldToGrid(grid, { x: from.x + dx, y: from.y + dy });
      const at = inParts(start, end.x - start.x, end.y - start.y, radius, (x, y, last) => {
        // One that stands on such ground already may walk out of it.
        const kinds = isBarred(barred, kindUnder(last)) ? 0 : barred;
        return settle(x, y, radius, (atX, atY) => solidsAt(atX, atY, kinds));
      });
      return { ...gridToWorld(grid, at), z: from.z };
    },
    kindAt: (point) => kindUnder(worldToGrid(grid, point)),
  };
}

/** The nearest point of the polygons that is no further than `climb` above or below. */
function nearestFloor(polygons: readonly FloorPolygon[], point: Point3, climb: number): Point3 | undefined {
  let nearest: Point3 | undefined;
  let least = Infinity;
  for (const polygon of polygons) {
    const on = nearestOn(polygon, point);
    const distance = Math.hypot(on.x - point.x, on.y - point.y);
    if (distance < least && Math.abs(on.z - point.z) <= climb) [nearest, least] = [on, distance];
  }
  return nearest;
}

/** The polygons keep clear of walls already, so it is the disc's centre that stays on them. */
function meshCollider(
  polygons: readonly FloorPolygon[],
  obstacles: readonly Obstacle[],
  radius: number,
  patches: readonly PatchState[],
  barred: number,
): Collider {
  function kindAt(point: Point3): number {
    const holds = (patch: PatchState): boolean => {
      const { x, y, z } = nearestOn(polygonOf(patch), point);
      return x === point.x && y === point.y && Math.abs(z - point.z) <= LEVEL_METRES;
    };
    return patches.find(holds)?.kind ?? 0;
  }
  const land = (point: Point3, climb: number): Point3 | undefined =>
    nearestFloor(polygonsNear(polygons, point, radius), point, climb);
  function arrive(x: number, y: number, last: Point3): Point3 | undefined {
    const { z } = last;
    const solids = obstacles.filter((each) => Math.abs(each.z - z) <= LEVEL_METRES);
    const clear = settle(x, y, radius, () => solids);
    const next = clear && land({ ...clear, z }, LEVEL_METRES);
    return next && isBarred(barred, kindAt(next)) && !isBarred(barred, kindAt(last)) ? undefined : next;
  }
  return {
    slide(from, dx, dy) {
      const start = land(from, FLOOR_REACH_METRES);
      if (!start) return from;
      const end = inParts(start, dx, dy, radius, arrive);
      // The true floor may bulge above or below a polygon, and a short step keeps that distance.
      return { ...end, z: from.z + end.z - start.z };
    },
    kindAt,
  };
}

/** For a disc that stays within `reach` of where it is. */
export function colliderAround(
  mirror: Mirror,
  surface: GridState | MeshState,
  disc: Disc,
  reach: number,
  { climbing, barred = 0 }: Partial<BodyMotion> = {},
): Collider {
  const obstacles: Obstacle[] = [];
  for (const { solid, x, y, z } of mirror.entities.values()) {
    if (solid?.grid !== surface.id || (climbing && solid.climbable)) continue;
    const { area } = solid;
    if (Math.hypot(x - disc.x, y - disc.y) <= reach + disc.radius + Math.max(1, area[2], area[3]))
      obstacles.push({ ...solid, z });
  }
  if ("rows" in surface) return gridCollider(surface, obstacles, disc.radius, barred);
  const near = (polygons: readonly FloorPolygon[]): FloorPolygon[] => polygonsNear(polygons, disc, reach + disc.radius);
  const patches = (mirror.map.patches ?? []).filter(
    (patch) => patch.mesh === surface.id && near([polygonOf(patch)]).length > 0,
  );
  return meshCollider(near(polygonsOf(surface)), obstacles, disc.radius, patches, barred);
}

/**
 * Where a disc ends up if it tries to move by (dx, dy), sliding along what is in its way. It passes through bodies. The
 * answer has a z if the disc has.
 */
export function slide(mirror: Mirror, disc: Disc, dx: number, dy: number): Point & { readonly z?: number } {
  const { x, y, z = 0, radius } = disc;
  if (!(radius > 0 && Number.isFinite(x + y + z + radius + dx + dy)))
    throw new RangeError("slide takes a disc with a radius above 0, and finite numbers");
  const from = { x, y, z };
  const surface =
    tileAt(mirror.map, disc)?.grid ??
    mirror.map.meshes?.find((mesh) =>
      nearestFloor(polygonsNear(polygonsOf(mesh), from, radius), from, FLOOR_REACH_METRES),
    );
  const end = surface ? colliderAround(mirror, surface, disc, Math.hypot(dx, dy)).slide(from, dx, dy) : from;
  return disc.z === undefined ? { x: end.x, y: end.y } : end;
}
