import type { MeshData } from "@populace/core";
import { WALL } from "../polygon-table.js";

/** A large convex polygon that is baked as squares. It is searched as one polygon until something is carved into it. */
export interface Whole {
  readonly squares: readonly number[];
  /** Its outline, as indices of the mesh's `corners`. */
  readonly ring: readonly number[];
}

/** By the first square of each. */
export function findWholes({ wholes, firstCorner, corners, neighbours }: MeshData): Map<number, Whole> {
  const found = new Map<number, Whole>();
  for (let first = 0, end = 1; first < wholes.length; first = end++) {
    while (wholes[end] === first) end++;
    if (end === first + 1) continue;
    const squares = Array.from({ length: end - first }, (_, index) => first + index);
    const outerFrom = new Map<number, { corner: number; to: number }>();
    let count = 0;
    for (const square of squares) {
      for (let corner = firstCorner[square], last = firstCorner[square + 1] - 1; corner <= last; corner++) {
        if (neighbours[corner] !== WALL && wholes[neighbours[corner]] === first) continue;
        outerFrom.set(corners[corner], { corner, to: corners[corner < last ? corner + 1 : firstCorner[square]] });
        count++;
      }
    }
    const ring = new Set<number>();
    for (
      let [edge]: Iterable<{ corner: number; to: number } | undefined> = outerFrom.values();
      edge && !ring.has(edge.corner);
      edge = outerFrom.get(edge.to)
    )
      ring.add(edge.corner);
    // Squares with a crack between them stay squares.
    if (ring.size === count) found.set(first, { squares, ring: [...ring] });
  }
  return found;
}
