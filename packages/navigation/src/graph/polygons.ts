import { type AgentProfile, type Barrier, costPast } from "../barrier.js";
import { GROUND_BITS, KIND_SHIFT } from "../grid/grid.js";
import { type Rectangle, WHOLE_TILE } from "../grid/rectangle.js";
import { Ground } from "../ground.js";
import { FLIES, MOST_GROUND_KINDS } from "../grounds/ground-kind.js";

/** Breadcrumbs along one side of a tile. */
export const CRUMBS = 4;

/** A rectangle of equal breadcrumbs, within one tile and in fractions of it. */
export interface Polygon extends Rectangle {
  readonly ground: Ground;
  /** Its kind of ground, unless that is plain floor. */
  readonly kind?: number;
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

/** The patterns after this one have something anchored on them. */
export const LAST_BARE_PATTERN = Ground.Void + MOST_GROUND_KINDS;

/** The patterns of bare tiles: one for each `Ground`, which is its index, and then one for each kind of ground. */
export function barePatterns(): Pattern[] {
  const bare = (ground: Ground): Polygon => ({ ...WHOLE_TILE, ground, barriers: [] });
  const kinds = Array.from({ length: MOST_GROUND_KINDS }, (_, at) => ({ ...bare(Ground.Floor), kind: at + 1 }));
  return [bare(Ground.Floor), bare(Ground.Wall), bare(Ground.Void), ...kinds].map((polygon) => patternOf([polygon]));
}

/** The index of the pattern that a tile of `Grid.live` would have with nothing anchored on it. */
export function barePatternOf(live: number): number {
  return live >> KIND_SHIFT > 0 ? Ground.Void + (live >> KIND_SHIFT) : live & GROUND_BITS;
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

/** What each metre of its ground costs beyond 1. Infinity if the agent cannot be there. */
export function surchargeOf({ ground, kind }: Polygon, agent: AgentProfile): number {
  if (ground === Ground.Floor) return kind === undefined ? 0 : agent.ground.costs[kind] - 1;
  return ground === Ground.Void && agent.ground.avoided === FLIES ? 0 : Infinity;
}

/** What it costs to enter, beyond the distance. Infinity if the agent cannot. */
export function penaltyOf(polygon: Polygon, agent: AgentProfile): number {
  return surchargeOf(polygon, agent) + barriersCost(polygon, agent);
}

export function barriersCost({ barriers }: Polygon, agent: AgentProfile): number {
  let penalty = 0;
  for (let i = 0; i < barriers.length; i++) penalty += costPast(barriers[i], agent);
  return penalty;
}
