import type { AgentProfile } from "../barrier.js";

/** Each point of a path is this many numbers: x and y in world coordinates, then the two below. */
export const POINT_FIELDS = 4;
export const POINT_GRID = 2;
/** The serial of the portal that this point is the exit of, or 0 if it is walked to. */
export const POINT_PORTAL = 3;

export interface Path {
  /** From the start to the end, `POINT_FIELDS` numbers each. */
  readonly points: readonly number[];
  /** Metres walked. A portal adds none. */
  readonly length: number;
  readonly agentProfile: AgentProfile;
  /** The latest revision of the graph for which the path is known to be good. */
  revision: number;
}

export type PathResult =
  | { readonly status: "found"; readonly path: Path }
  /** Ends as near the goal as can be reached. Given only to a request that asks for it. */
  | { readonly status: "partial"; readonly path: Path }
  | { readonly status: "unreachable" }
  | { readonly status: "cancelled" };

/** A request, in world coordinates. */
export interface PathQuery {
  /** `goal` is A* to a point; `random` floods outwards and goes to a random spot. */
  readonly kind: "goal" | "random";
  readonly agentProfile: AgentProfile;
  readonly radius: number;
  readonly grid: number;
  readonly fromX: number;
  readonly fromY: number;
  readonly toX: number;
  readonly toY: number;
  /** For `goal`, how near is near enough if the point itself cannot be stood on. For `random`, how far to look. */
  readonly range: number;
  readonly partial: boolean;
  /** For `random`: from 0 to 1. */
  readonly roll: number;
  /** For `goal`: bodies to go round if there is any way to, `PLUG_FIELDS` numbers each. */
  readonly plugs?: readonly number[];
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
  /** The grid that held the goal when the request was made, or -1. */
  goalGrid: number;
  result: PathResult | undefined;
}
