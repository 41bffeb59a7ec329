import { CommandError, length } from "@populace/core";
import type { Outline } from "./carving/outline.js";

/** A part of a mesh that has a kind of ground. The fields' names are part of the save format. */
export interface Region {
  readonly id: string;
  /** Its index in `GroundKinds`. */
  readonly ground: number;
  readonly outline: Outline;
  /** With one, it lies only on the floors at about that height. */
  readonly z?: number;
}

/** A corner may bend this far the wrong way, in metres, by rounding. */
const CONVEX_METRES = 1e-6;

/** Winds a polygon as a mesh's are. Throws a `CommandError` unless it is convex and has an area. */
export function convexOutline(points: readonly (readonly [number, number])[]): Outline {
  const corners = points.filter(([x, y], at) => x !== points.at(at - 1)?.[0] || y !== points.at(at - 1)?.[1]);
  const sides = corners.flatMap(([toX, toY], at) => {
    const [x, y] = corners.at(at - 1) as (typeof corners)[number];
    return corners.map((other) => ((toX - x) * (other[1] - y) - (toY - y) * (other[0] - x)) / length(toX - x, toY - y));
  });
  const [hasLeft, hasRight] = [1, -1].map((sign) => sides.some((side) => side * sign > CONVEX_METRES));
  if (hasLeft && hasRight)
    throw new CommandError("a region's outline must be convex; make this one of several regions");
  if (!hasLeft && !hasRight) throw new CommandError("a region's outline must enclose some area");
  return (hasLeft ? corners : corners.reverse()).flat();
}
