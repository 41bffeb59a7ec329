import type { Grid } from "./grid.js";

/**
 * Visits the grid's tiles on the square `ring` tiles out from a tile of it, in a fixed order. Returns false once the
 * ring has outgrown the grid.
 */
export function visitRing(
  grid: Grid,
  x: number,
  y: number,
  ring: number,
  visit: (x: number, y: number) => void,
): boolean {
  const [left, top, right, bottom] = [x - ring, y - ring, x + ring, y + ring];
  for (let tileY = Math.max(0, top); tileY <= Math.min(grid.height - 1, bottom); tileY++) {
    if (tileY === top || tileY === bottom) {
      for (let tileX = Math.max(0, left); tileX <= Math.min(grid.width - 1, right); tileX++) visit(tileX, tileY);
    } else {
      if (left >= 0) visit(left, tileY);
      if (right < grid.width) visit(right, tileY);
    }
  }
  return left >= 0 || top >= 0 || right < grid.width || bottom < grid.height;
}
