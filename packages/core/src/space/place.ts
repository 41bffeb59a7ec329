import { Store } from "../ecs/store.js";
import { length } from "./maths.js";

/** The surface of something that is over none, such as a host's entity out in space. */
export const NO_SURFACE = -1;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/**
 * A point on a surface, such as a grid. The surface is given by its index. A surface's frame has the axes and the
 * origin that the world had when it was laid, so places on surfaces that stand side by side can be compared directly.
 */
export interface Place extends Point {
  readonly surface: number;
}

/** The distance in the plane, whatever the surfaces. */
export function gap(from: Point, to: Point): number {
  return length(to.x - from.x, to.y - from.y);
}

/**
 * Makes every place, so that all have one shape in V8. A surface's index that was read from a `Float64Array` would
 * otherwise change that shape while the game runs, and sight would be several times slower from then on.
 */
export function placeAt(surface: number, x: number, y: number): Place {
  return { surface: surface | 0, x, y };
}

/** A copy with no other fields, for keeping the place of something larger or changeable. */
export function placeOf({ surface, x, y }: Place): Place {
  return placeAt(surface, x, y);
}

/** Which surfaces lie over one another. Nothing on one of such a pair sees, hears, hits or finds anything on the other. */
export class Overlaps extends Store {
  /** The number of such pairs. */
  count = 0;
  /** By surface: those that it overlaps. */
  private readonly others: Set<number>[] = [];

  separates(a: number, b: number): boolean {
    return this.count > 0 && this.others[a]?.has(b) === true;
  }

  /** The straight line, or Infinity between surfaces that overlap. */
  distance(from: Place, to: Place): number {
    return this.separates(from.surface, to.surface) ? Infinity : gap(from, to);
  }

  /** The surface that a shot or a throw from `from` heads for: the aim's, unless it could never get there. */
  aimedSurface(from: number, aim: Place): number {
    return this.separates(from, aim.surface) ? from : aim.surface;
  }

  set(a: number, b: number, overlap: boolean): void {
    if (this.separates(a, b) === overlap) return;
    while (this.others.length <= Math.max(a, b)) this.others.push(new Set());
    this.others[a][overlap ? "add" : "delete"](b);
    this.others[b][overlap ? "add" : "delete"](a);
    this.count += overlap ? 1 : -1;
  }
}
