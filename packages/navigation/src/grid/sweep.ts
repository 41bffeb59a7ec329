import { length } from "@populace/core";
import { Ground } from "../ground.js";
import { FLIES } from "../grounds/ground-kind.js";
import { contains, type Grid, KIND_SHIFT, localX, localY, SOLID, tileAt } from "./grid.js";

const SOLID_TO_FLIERS = SOLID & ~Ground.Void;

/**
 * Whether a disc can go straight between two points, in tile coordinates, without touching a tile that has any of `mask`'s bits.
 * If the tiles are `Grid.live`, it must not touch these kinds of ground either.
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
  kinds: number,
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
    if (anyStops(tiles, row + (Math.max(first, left) | 0), row + (Math.min(last, right) | 0), mask, kinds))
      return false;
  }
  return true;
}

/** It is apart so that the sweep stays small enough for V8 to inline, and its arguments need no boxing. */
function anyStops(tiles: Uint8Array, first: number, last: number, mask: number, kinds: number): boolean {
  for (let tile = first; tile <= last; tile++) {
    const bits = tiles[tile];
    if (bits !== 0 && (bits & mask || (kinds >> (bits >> KIND_SHIFT)) & 1)) return true;
  }
  return false;
}

/** Whether a point of the surface's frame is off the grid, or on a tile that stops bodies. */
export function isSolidAt(grid: Grid, atX: number, atY: number, barred: number): boolean {
  const x = localX(grid, atX, atY);
  const y = localY(grid, atX, atY);
  return !contains(grid, x, y) || stops(grid.live[tileAt(grid, x | 0, y | 0)], barred);
}

function stops(live: number, barred: number): boolean {
  return (
    live !== 0 &&
    ((live & (barred === FLIES ? SOLID_TO_FLIERS : SOLID)) | (((barred & ~FLIES) >> (live >> KIND_SHIFT)) & 1)) !== 0
  );
}

/**
 * What a line costs beyond its length, in tile coordinates: the sum, over the tiles that it crosses, of its length in each times
 * that tile's entry in `surcharges`. A tile's number is shifted right to look that up. Both ends must be on the grid.
 */
export function surchargeAlong(
  grid: Grid,
  tiles: Uint8Array | Uint16Array,
  shift: number,
  surcharges: readonly number[],
  [fromX, fromY, toX, toY]: readonly [number, number, number, number],
): number {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const [perColumn, perRow] = [1 / Math.abs(dx), 1 / Math.abs(dy)];
  let nextColumn = dx === 0 ? Infinity : Math.abs(Math.floor(fromX) + (dx > 0 ? 1 : 0) - fromX) * perColumn;
  let nextRow = dy === 0 ? Infinity : Math.abs(Math.floor(fromY) + (dy > 0 ? 1 : 0) - fromY) * perRow;
  let sum = 0;
  for (let along = 0, tile = tileAt(grid, Math.floor(fromX), Math.floor(fromY)); along < 1; ) {
    const until = Math.min(1, nextColumn, nextRow);
    // A line through the very corner of a tile pays nothing for it.
    if (until - along > 1e-9) sum += (until - along) * (surcharges[tiles[tile] >> shift] ?? 0);
    along = until;
    if (nextColumn < nextRow) {
      nextColumn += perColumn;
      tile += Math.sign(dx);
    } else {
      nextRow += perRow;
      tile += Math.sign(dy) * grid.stride;
    }
  }
  return sum * length(dx, dy);
}

/** A quick test for a short step, in the surface's frame: whether the box round it touches only bare, plain floor. */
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
