import { length, type Place, placeAt } from "@populace/core";
import type { AgentProfile } from "../barrier.js";

/** Each point of a path is this many numbers: x and y, then the three below. */
export const POINT_FIELDS = 5;
export const POINT_SURFACE = 2;
/** The serial of the portal that this point is the exit of, or 0 if it is walked to. */
export const POINT_PORTAL = 3;
export const POINT_Z = 4;

export interface Path {
  /** From the start to the end, `POINT_FIELDS` numbers each. */
  readonly points: readonly number[];
  /** Metres walked. A portal adds none. */
  readonly length: number;
  readonly agent: AgentProfile;
  /** The latest revision of the graph for which the path is known to be good. */
  revision: number;
}

export type PathResult =
  | { readonly status: "found"; readonly path: Path }
  /** Ends as near the goal as can be reached. Given only to a request that asks for it. */
  | { readonly status: "partial"; readonly path: Path }
  | { readonly status: "unreachable" }
  | { readonly status: "cancelled" };

/** A body that a search treats as a wall. The fields' names are part of the save format. */
export interface BlockingBody extends Place {
  readonly radius: number;
}

/** Packed, each blocking body is this many numbers: its surface, x, y, radius and z. */
export const BODY_FIELDS = 5;

/** Writes them into `packed`, from `first` on, and returns it. */
export function writeBodies<Packed extends number[] | Float64Array>(
  bodies: readonly BlockingBody[],
  packed: Packed,
  first = 0,
): Packed {
  for (let i = 0, at = first; i < bodies.length; i++) {
    packed[at++] = bodies[i].surface;
    packed[at++] = bodies[i].x;
    packed[at++] = bodies[i].y;
    packed[at++] = bodies[i].radius;
    packed[at++] = bodies[i].z;
  }
  return packed;
}

export function packBodies(bodies: readonly BlockingBody[]): number[] {
  return writeBodies(bodies, new Array<number>(bodies.length * BODY_FIELDS));
}

export function unpackBodies(packed: readonly number[]): BlockingBody[] {
  const bodies: BlockingBody[] = [];
  for (let at = 0; at < packed.length; at += BODY_FIELDS)
    bodies.push({
      surface: packed[at] | 0,
      x: packed[at + 1],
      y: packed[at + 2],
      z: packed[at + 4],
      radius: packed[at + 3],
    });
  return bodies;
}

export interface PathQuery {
  /** `goal` is A* to a place; `random` floods outwards and goes to a random spot. */
  readonly kind: "goal" | "random";
  readonly agent: AgentProfile;
  readonly radius: number;
  readonly from: Place;
  /** The path may end on a surface beside this one, if that is within range, but never on one that overlaps it. */
  readonly to: Place;
  /** For `goal`, how near is near enough if the place itself cannot be stood on. For `random`, how far to look. */
  readonly range: number;
  readonly partial: boolean;
  /** For `random`: from 0 to 1. */
  readonly roll: number;
  /** For `goal`: bodies to go round if there is any way to. */
  readonly blockingBodies?: readonly BlockingBody[];
  /** For `goal`: it is unreachable unless a path costs no more metres than this, and goes round the blocking bodies. */
  readonly mostCost?: number;
}

export function goalQuery(agent: AgentProfile, radius: number, from: Place, to: Place, range = 0): PathQuery {
  return { kind: "goal", agent, radius, from, to, range, partial: false, roll: 0 };
}

/** The point of a path with this number, from 0. A negative number counts back from the end. */
export function placeAlong({ points }: Path, number: number): Place {
  const at = number * POINT_FIELDS + (number < 0 ? points.length : 0);
  return placeAt(points[at + POINT_SURFACE], points[at], points[at + 1], points[at + POINT_Z]);
}

export function placesOf(path: Path): Place[] {
  return Array.from({ length: path.points.length / POINT_FIELDS }, (_, number) => placeAlong(path, number));
}

/** Between two points of a path, by their numbers. A portal adds none. */
export function metresAlong(points: readonly number[], from: number, to: number): number {
  let metres = 0;
  for (let at = (from + 1) * POINT_FIELDS; at <= to * POINT_FIELDS; at += POINT_FIELDS) {
    if (points[at + POINT_PORTAL]) continue;
    metres += length(points[at] - points[at - POINT_FIELDS], points[at + 1] - points[at + 1 - POINT_FIELDS]);
  }
  return metres;
}

/** The points of a path as pairs. */
export function waypointsOf({ points }: Path): [number, number][] {
  const waypoints: [number, number][] = [];
  for (let at = 0; at < points.length; at += POINT_FIELDS) waypoints.push([points[at], points[at + 1]]);
  return waypoints;
}

/** A request's place in the queue. Whoever holds it looks for the result; nothing calls back. */
export interface PathTicket {
  query: PathQuery;
  readonly submitted: number;
  result: PathResult | undefined;
}
