import { type AgentProfile, type Barrier, costPast } from "../barrier.js";
import { type Rectangle, WHOLE_TILE } from "../grid/rectangle.js";
import { Ground } from "../ground.js";

/** Breadcrumbs along one side of a tile. */
export const CRUMBS = 4;

/** A rectangle of equal breadcrumbs, within one tile and in fractions of it. */
export interface Polygon extends Rectangle {
  readonly ground: Ground;
  readonly barriers: readonly Barrier[];
}

/** How a tile is divided. Tiles that are alike share one pattern, so a tile itself costs only the index. */
export interface Pattern {
  readonly polygons: readonly Polygon[];
  /** By breadcrumb, row by row: the index of its polygon. A uniform tile stores none. */
  readonly crumbs: Uint8Array | undefined;
  /** Whether it is filled by something that is no door, and so is a wall to all who neither climb nor smash. */
  readonly isFurniture: boolean;
}

/** The patterns of bare tiles, whose indices are their `Ground`. */
export function barePatterns(): Pattern[] {
  return [Ground.Floor, Ground.Wall, Ground.Void].map((ground) => patternOf([{ ...WHOLE_TILE, ground, barriers: [] }]));
}

export function patternOf(polygons: readonly Polygon[]): Pattern {
  if (polygons.length === 1)
    return { polygons, crumbs: undefined, isFurniture: polygons[0].barriers.some(({ door }) => door === "none") };
  const crumbs = new Uint8Array(CRUMBS * CRUMBS);
  polygons.forEach(({ left, top, right, bottom }, index) => {
    for (let row = top * CRUMBS; row < bottom * CRUMBS; row++) {
      crumbs.fill(index, (row + left) * CRUMBS, (row + right) * CRUMBS);
    }
  });
  return { polygons, crumbs, isFurniture: false };
}

/** The index of the polygon that holds a point, given in fractions of the tile. */
export function polygonAt({ crumbs }: Pattern, x: number, y: number): number {
  return crumbs ? crumbs[Math.floor(y * CRUMBS) * CRUMBS + Math.floor(x * CRUMBS)] : 0;
}

/** What it costs to enter, beyond the distance. Infinity if the agent cannot. */
export function penaltyOf({ ground, barriers }: Polygon, agent: AgentProfile): number {
  let penalty = ground === Ground.Floor ? 0 : Infinity;
  for (let i = 0; i < barriers.length; i++) penalty += costPast(barriers[i], agent);
  return penalty;
}
