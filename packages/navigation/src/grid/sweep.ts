import { length } from "@populace/core";
import { contains, type Grid, localX, localY, tileAt } from "./grid.js";

/**
 * Whether a disc can go straight between two points, in tile coordinates, without touching a tile that has any of `mask`'s bits.
 * Exact along the sides; the ends are squared off, which errs towards "no".
 */
export function sweepIsClear(
  grid: Grid,
  tiles: Uint8Array,
  mask: number,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
  radius: number,
): boolean {
  const left = Math.min(fromX, toX) - radius;
  const right = Math.max(fromX, toX) + radius;
  const top = Math.min(fromY, toY) - radius;
  const bottom = Math.max(fromY, toY) + radius;
  if (!(left >= 0 && top >= 0 && right < grid.width && bottom < grid.height)) return false;

  const dx = toX - fromX;
  const dy = toY - fromY;
  const level = Math.abs(dy) < 1e-6;
  const slope = level ? 0 : dx / dy;
  // Within one row, the swept strip reaches this far to each side of where the line crosses the row's middle.
  const reach = level ? right - left : (radius * length(dx, dy)) / Math.abs(dy) + Math.abs(slope) / 2;
  let middle = fromX + slope * ((top | 0) + 0.5 - fromY);
  let row = grid.zero + (top | 0) * grid.stride;
  for (let rows = (bottom | 0) - (top | 0); rows >= 0; rows--, row += grid.stride, middle += slope) {
    const first = middle - reach;
    const last = middle + reach;
    const end = row + (Math.min(last, right) | 0);
    for (let tile = row + (Math.max(first, left) | 0); tile <= end; tile++) {
      if (tiles[tile] & mask) return false;
    }
  }
  return true;
}

/** Whether a point of the surface's frame is off the grid, or on a tile that stops bodies. */
export function isSolidAt(grid: Grid, atX: number, atY: number): boolean {
  const x = localX(grid, atX, atY);
  const y = localY(grid, atX, atY);
  return !contains(grid, x, y) || grid.live[tileAt(grid, x | 0, y | 0)] !== 0;
}

/** A quick test for a short step, in the surface's frame: whether the box round it touches nothing solid. */
export function stepIsFree(grid: Grid, x: number, y: number, stepX: number, stepY: number, radius: number): boolean {
  const dx = stepX * grid.cos + stepY * grid.sin;
  const dy = stepY * grid.cos - stepX * grid.sin;
  const halfWidth = Math.abs(dx) / 2 + radius;
  const halfHeight = Math.abs(dy) / 2 + radius;
  const left = localX(grid, x, y) + dx / 2 - halfWidth;
  const top = localY(grid, x, y) + dy / 2 - halfHeight;
  const right = left + 2 * halfWidth;
  const bottom = top + 2 * halfHeight;
  if (!(left >= 0 && top >= 0 && right < grid.width && bottom < grid.height)) return false;
  const { live, stride } = grid;
  const first = grid.zero + (top | 0) * stride + (left | 0);
  const across = (right | 0) - (left | 0);
  const down = ((bottom | 0) - (top | 0)) * stride;
  let seen = live[first] | live[first + across] | live[first + down] | live[first + down + across];
  if (across <= 1 && down <= stride) return seen === 0;
  for (let row = first; row <= first + down; row += stride) {
    for (let tile = row; tile <= row + across; tile++) seen |= live[tile];
  }
  return seen === 0;
}
