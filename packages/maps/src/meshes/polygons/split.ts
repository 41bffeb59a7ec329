import { normalOf, type Vector } from "../geometry.js";
import { convexFaces, type Face, type Floor, trianglesOf, WELD } from "./faces.js";
import type { Welder } from "./weld.js";

/**
 * Obstacles are carved into a polygon while the world runs, and the time that takes grows with how many share it. So a face
 * of more than this many square metres is cut into squares of this side, or of a larger one if the floor would have too many.
 */
const LARGEST_SQUARE_METRES = 150;
const SIDE_METRES = 8;
const MOST_SQUARES = 20_000;

/** Returns whether it cut any. Their neighbours then need their seams closed again. */
export function splitLargeFaces(floor: Floor, welder: Welder): boolean {
  const { points, faces } = floor;
  const areas = faces.map(({ corners }) => normalOf(points, corners)[2] / 2);
  const total = areas.reduce((sum, area) => sum + (area > LARGEST_SQUARE_METRES ? area : 0), 0);
  const side = Math.max(SIDE_METRES, Math.ceil(Math.sqrt(total / MOST_SQUARES)));
  floor.faces = faces.flatMap((face, index): Face | Face[] => {
    if (areas[index] <= Math.max(LARGEST_SQUARE_METRES, 2 * side * side)) return face;
    const ring = face.corners.map(
      (vertex) => [points[3 * vertex], points[3 * vertex + 1], points[3 * vertex + 2]] as const,
    );
    const detail = trianglesOf(points, face);
    const squares = strips(ring, 0, side).flatMap((strip) => strips(strip, 1, side));
    return squares
      .flatMap((square) => convexFaces(points, { corners: square.map((at) => welder.add(...at)), detail }))
      .map((part) => ({ ...part, whole: face }));
  });
  return floor.faces.length > faces.length;
}

/** A convex ring, cut wherever one coordinate is a multiple of `side`. */
function strips(ring: readonly Vector[], axis: number, side: number): (readonly Vector[])[] {
  const along = ring.map((corner) => corner[axis]);
  const [least, most] = [along.reduce((a, b) => Math.min(a, b)), along.reduce((a, b) => Math.max(a, b))];
  const parts: (readonly Vector[])[] = [];
  let rest = ring;
  // A strip that would be much narrower than the others stays with its neighbour.
  for (let line = Math.ceil(least / side + 0.1) * side; line < most - 0.1 * side; line += side) {
    parts.push(partOf(rest, axis, line, -1));
    rest = partOf(rest, axis, line, 1);
  }
  return [...parts, rest];
}

function partOf(ring: readonly Vector[], axis: number, line: number, sign: number): Vector[] {
  const depthOf = (corner: Vector): number =>
    Math.abs(corner[axis] - line) < 2 * WELD ? 0 : sign * (corner[axis] - line);
  return ring.flatMap((corner, index) => {
    const next = ring[(index + 1) % ring.length];
    const kept = depthOf(corner) >= 0 ? [corner] : [];
    if (depthOf(corner) * depthOf(next) >= 0) return kept;
    const share = (line - corner[axis]) / (next[axis] - corner[axis]);
    const [x, y, z] = corner.map((value, each) => value + (next[each] - value) * share);
    return [...kept, [x, y, z] as const];
  });
}
