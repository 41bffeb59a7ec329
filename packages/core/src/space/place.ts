import { Store } from "../ecs/store.js";
import { length } from "./maths.js";

/** The surface of something that is over none, such as a host's entity out in space. */
export const NO_SURFACE = -1;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A point with its height. z is up. */
export interface Point3 extends Point {
  readonly z: number;
}

/** A point as files, commands and hosts write it. Without z it means the only floor there. */
export type PointTuple = readonly [x: number, y: number, z?: number];

export function tupleOf(x: number, y: number, z: number | undefined): [x: number, y: number, z?: number] {
  return z === undefined ? [x, y] : [x, y, z];
}

/** For messages, as in `(4, 7, 3.2)`. */
export function pointText(x: number, y: number, z?: number): string {
  return `(${tupleOf(x, y, z).join(", ")})`;
}

/**
 * A point on a surface, such as a grid. The surface is given by its index. A surface's frame has the axes and the
 * origin that the world had when it was laid, so places on different surfaces can be compared directly. `z` is the height
 * of the floor. Where a mesh has floors above one another, it means the one that is nearest in height.
 */
export interface Place extends Point3 {
  readonly surface: number;
}

/** The distance in the plane, whatever the surfaces. */
export function gap(from: Point, to: Point): number {
  return length(to.x - from.x, to.y - from.y);
}

/**
 * How far apart two things are: the distance in the plane or the difference in height, whichever is more. So on stairs and
 * slopes it is the distance in the plane, by which bodies touch, and what is on the floor above is never near.
 */
export function separation(dx: number, dy: number, dz: number): number {
  return dz === 0 ? length(dx, dy) : Math.max(length(dx, dy), Math.abs(dz));
}

/** The `separation` of two points, whatever the surfaces. */
export function separationOf(from: Point3, to: Point3): number {
  return separation(to.x - from.x, to.y - from.y, to.z - from.z);
}

/**
 * Makes every place, so that all have one shape in V8. A surface's index that was read from a `Float64Array` would
 * otherwise change that shape while the game runs, and sight would be several times slower from then on.
 */
export function placeAt(surface: number, x: number, y: number, z: number): Place {
  return { surface: surface | 0, x, y, z };
}

/** A copy with no other fields, for keeping the place of something larger or changeable. */
export function placeOf({ surface, x, y, z }: Place): Place {
  return placeAt(surface, x, y, z);
}

/** The point at an offset from a place, at the same height. `Surfaces.beside` finds the floor there. */
export function offsetFrom({ surface, x, y, z }: Place, dx: number, dy: number): Place {
  return placeAt(surface, x + dx, y + dy, z);
}

/** The point at a share of the straight line between two places, on the first one's surface. */
export function placeBetween(from: Place, to: Place, share: number): Place {
  const { surface, x, y, z } = from;
  return placeAt(surface, x + (to.x - x) * share, y + (to.y - y) * share, z + (to.z - z) * share);
}

/** Which grids share ground at one height. Nothing on one of such a pair sees, hears, hits or finds anything on the other. */
export class Overlaps extends Store {
  /** The number of such pairs. */
  count = 0;
  /** Counts the changes to them. */
  revision = 0;
  /** Whether the world has ever had floor at any height but 0. Until then, searches need not look at heights. */
  hasHeights = false;
  /** By surface: those that it overlaps. */
  private readonly others: Set<number>[] = [];

  override readonly savedAs = "heights";

  override save(): true | undefined {
    return this.hasHeights || undefined;
  }

  override restore(): void {
    this.hasHeights = true;
  }

  separates(a: number, b: number): boolean {
    return this.count > 0 && this.others[a]?.has(b) === true;
  }

  /** The `separation`, or Infinity between surfaces that overlap. */
  distance(from: Place, to: Place): number {
    return this.separates(from.surface, to.surface)
      ? Infinity
      : separation(to.x - from.x, to.y - from.y, to.z - from.z);
  }

  /** The surface that a shot or a throw from `from` heads for: the aim's, unless it could never get there. */
  aimedSurface(from: number, aim: Place): number {
    return this.separates(from, aim.surface) ? from : aim.surface;
  }

  /** For a point in an event or a reply, which has a `z` only in a world with heights. */
  heightField(z: number): { z?: number } {
    return this.hasHeights ? { z } : {};
  }

  /** A point as it is written, which likewise has z only in a world with heights. */
  tupleOf({ x, y, z }: Point3): [x: number, y: number, z?: number] {
    return tupleOf(x, y, this.hasHeights && !Number.isNaN(z) ? z : undefined);
  }

  set(a: number, b: number, overlap: boolean): void {
    if (this.separates(a, b) === overlap) return;
    while (this.others.length <= Math.max(a, b)) this.others.push(new Set());
    this.others[a][overlap ? "add" : "delete"](b);
    this.others[b][overlap ? "add" : "delete"](a);
    this.count += overlap ? 1 : -1;
    this.revision++;
  }
}
