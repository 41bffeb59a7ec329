import type { Point3 } from "@populace/core";
import { type Barrier, costPast, OPENING_COST } from "../barrier.js";
import { entryAlong, type Rectangle } from "../grid/rectangle.js";
import { type Path, POINT_FIELDS, POINT_PORTAL, POINT_SURFACE, POINT_Z } from "../paths/path.js";
import { FLOOR_REACH_METRES } from "../surface.js";

/** A path that has missed more than so many is given up. Walkers confirm theirs in every tick. */
const MOST_KEPT = 256;

/** Something that appeared, shut or was locked on a mesh. The fields' names are part of the save format. */
export interface Closure extends Rectangle {
  /** That of the graph, just after it. */
  readonly revision: number;
  readonly surface: number;
  /** Without one, it is on every floor. */
  readonly z?: number;
  /** Without one, it is ground, and any path over it is searched again. */
  readonly barrier?: Barrier;
}

export interface StoredClosures {
  readonly recent: readonly Closure[];
  readonly forgotten: number;
}

/** The latest changes to meshes that may have cut a path, kept so that only the paths through them are thrown away. */
export class Closures {
  private recent: Closure[] = [];
  /** The revision of the latest that is no longer kept. */
  private forgotten = 0;

  add(closure: Closure): void {
    if (this.recent.push(closure) > MOST_KEPT) this.forgotten = (this.recent.shift() as Closure).revision;
  }

  /** Whether any since the path's revision lies on what is left of it, for a body at `from` that heads for its point number `next`. */
  cut(path: Path, next: number, from: Point3): boolean {
    const { recent } = this;
    if (path.revision < this.forgotten) return true;
    for (let at = recent.length - 1; at >= 0 && recent[at].revision > path.revision; at--) {
      const { barrier } = recent[at];
      const isDearer = !barrier || costPast(barrier, path.agent) > OPENING_COST;
      if (isDearer && crosses(recent[at], path, next, from)) return true;
    }
    return false;
  }

  save(): StoredClosures {
    return { recent: [...this.recent], forgotten: this.forgotten };
  }

  restore({ recent, forgotten }: StoredClosures): void {
    this.recent = [...recent];
    this.forgotten = forgotten;
  }
}

function crosses(closure: Closure, { points, agent }: Path, next: number, from: Point3): boolean {
  let { x, y, z } = from;
  for (let at = next * POINT_FIELDS; at < points.length; at += POINT_FIELDS) {
    const toZ = points[at + POINT_Z];
    const rise = closure.z === undefined ? 0 : Math.max(Math.min(z, toZ) - closure.z, closure.z - Math.max(z, toZ));
    const isNear =
      points[at + POINT_SURFACE] === closure.surface && !points[at + POINT_PORTAL] && rise < FLOOR_REACH_METRES;
    if (isNear && entryAlong(closure, agent.clearance * Math.SQRT2, x, y, points[at] - x, points[at + 1] - y) <= 1)
      return true;
    x = points[at];
    y = points[at + 1];
    z = toZ;
  }
  return false;
}
