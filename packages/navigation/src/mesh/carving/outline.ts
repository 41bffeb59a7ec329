import { length } from "@populace/core";
import type { Rectangle } from "../../grid/rectangle.js";

/** A convex polygon, as x and y for each corner, wound as a mesh's are. */
export type Outline = readonly number[];

/** A corner this near to a cut counts as on it, so that no sliver is made. */
const SNAP_METRES = 1e-4;
/** An octagon's side over twice its inner radius. */
const OCTAGON_SIDE = Math.SQRT2 - 1;

const scratch: number[] = [];

export function boundsOf(outline: Outline, margin = 0): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < outline.length; at += 2) {
    left = Math.min(left, outline[at]);
    right = Math.max(right, outline[at]);
    top = Math.min(top, outline[at + 1]);
    bottom = Math.max(bottom, outline[at + 1]);
  }
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

export function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/** The mean of its corners. */
export function middleOf(outline: Outline): [x: number, y: number] {
  let [x, y] = [0, 0];
  for (let at = 0; at < outline.length; at += 2) {
    x += outline[at];
    y += outline[at + 1];
  }
  return [(2 * x) / outline.length, (2 * y) / outline.length];
}

/** Points given along and across a direction from an origin, in the world. */
export function turned(points: Outline, x: number, y: number, cos: number, sin: number): Outline {
  return points.map((value, at) =>
    at & 1 ? y + points[at - 1] * sin + value * cos : x + value * cos - points[at + 1] * sin,
  );
}

/** Holds all that is within `radius` of a segment. Its ends are halves of an octagon. */
export function capsule(fromX: number, fromY: number, toX: number, toY: number, radius: number): Outline {
  const span = length(toX - fromX, toY - fromY);
  const side = radius * OCTAGON_SIDE;
  const near = [-side, radius, -radius, side, -radius, -side, -side, -radius];
  const far = [span + side, -radius, span + radius, -side, span + radius, side, span + side, radius];
  return turned([...near, ...far], fromX, fromY, (toX - fromX) / span, (toY - fromY) / span);
}

/**
 * Cuts a polygon by a shape, into the part inside that and convex parts that make up the rest. Undefined if they do not overlap.
 * Each cut takes off as much as it can, which leaves few parts, and large ones.
 */
export function cut(polygon: Outline, shape: Outline): { inside: Outline; outside: Outline[] } | undefined {
  const outside: Outline[] = [];
  let inside = polygon;
  for (;;) {
    let deepest = SNAP_METRES;
    let chosen = -1;
    for (let edge = 0; edge < shape.length; edge += 2) {
      const depths = depthsInside(shape, edge, inside, scratch);
      let least = Infinity;
      let most = -Infinity;
      for (let corner = 0; corner < inside.length / 2; corner++) {
        least = Math.min(least, depths[corner]);
        most = Math.max(most, depths[corner]);
      }
      if (most <= SNAP_METRES) return undefined;
      if (-least <= deepest) continue;
      deepest = -least;
      chosen = edge;
    }
    if (chosen < 0) return { inside, outside };
    const depths = depthsInside(shape, chosen, inside, []);
    outside.push(partOf(inside, depths, -1));
    inside = partOf(inside, depths, 1);
  }
}

/** How far each corner of a polygon lies inside one edge of a shape. They are written to the start of `depths`. */
function depthsInside(shape: Outline, edge: number, polygon: Outline, depths: number[]): number[] {
  const next = (edge + 2) % shape.length;
  const dx = shape[next] - shape[edge];
  const dy = shape[next + 1] - shape[edge + 1];
  const scale = 1 / length(dx, dy);
  for (let at = 0; at < polygon.length; at += 2) {
    const depth = (dx * (polygon[at + 1] - shape[edge + 1]) - dy * (polygon[at] - shape[edge])) * scale;
    depths[at >> 1] = Math.abs(depth) <= SNAP_METRES ? 0 : depth;
  }
  return depths;
}

/** The part whose depths have this sign. Of several corners in a row that are on the cut, the inner part has them all. */
function partOf(polygon: Outline, depths: readonly number[], sign: number): Outline {
  const part: number[] = [];
  for (let corner = 0; corner < depths.length; corner++) {
    const next = (corner + 1) % depths.length;
    const [depth, nextDepth] = [depths[corner], depths[next]];
    const [x, y] = [polygon[2 * corner], polygon[2 * corner + 1]];
    const isBesideOutside = nextDepth < 0 || (depths.at(corner - 1) as number) < 0;
    if (depth * sign > 0 || (depth === 0 && (sign > 0 || isBesideOutside))) part.push(x, y);
    if (depth * nextDepth >= 0) continue;
    const share = depth / (depth - nextDepth);
    part.push(x + (polygon[2 * next] - x) * share, y + (polygon[2 * next + 1] - y) * share);
  }
  return part;
}
