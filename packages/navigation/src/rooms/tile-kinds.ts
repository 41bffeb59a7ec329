import type { Entity } from "@populace/core";
import type { Fixtures } from "../grid/fixtures.js";
import type { Rectangle } from "../grid/rectangle.js";

// The bits of a tile's kind. Walls, void and windows have none.
/** No wall: floor, or floor under low furniture. */
export const OPEN = 1;
/** One who opens doors but cannot climb can walk on it. */
export const WALKABLE = 2;
export const DOOR = 4;
/** A door, or a narrow gap in a wall. */
export const DOORWAY = 8;
/** Something thin, such as a railing, shuts off that side of a walkable tile. */
const FENCED_EAST = 16;
const FENCED_SOUTH = 32;
const FENCED_WEST = 64;
const FENCED_NORTH = 128;
export const FLOOR = OPEN | WALKABLE;

/** What is no thicker than this leaves room on its tile for a body of ordinary size. */
const FENCE_THICKNESS = 0.25;

function fencedSide({ left, top, right, bottom }: Rectangle): number {
  if (bottom <= FENCE_THICKNESS) return FENCED_NORTH;
  if (top >= 1 - FENCE_THICKNESS) return FENCED_SOUTH;
  if (right <= FENCE_THICKNESS) return FENCED_WEST;
  return left >= 1 - FENCE_THICKNESS ? FENCED_EAST : 0;
}

/** The kind of a floor tile that holds these fixtures, leaving `DOORWAY` out. */
export function kindUnder(fixtures: Fixtures, anchored: readonly Entity[]): number {
  let kind = FLOOR;
  for (const fixture of anchored) {
    const side = fencedSide(fixtures.shape[fixture]);
    if (fixtures.isDoor(fixture)) kind |= DOOR;
    else if (side) kind |= side;
    else if (fixtures.isShotOver(fixture)) kind &= ~WALKABLE;
    else return 0;
  }
  const isSqueezed = (kind & (kind >> 2) & (FENCED_EAST | FENCED_SOUTH)) !== 0;
  return kind & WALKABLE && !isSqueezed ? kind : OPEN;
}

/** Whether one can step from a tile to the next one east (`step` 1) or south. */
export function isJoined(kinds: Uint8Array, tile: number, step: number): boolean {
  const side = step === 1 ? FENCED_EAST : FENCED_SOUTH;
  return (kinds[tile] & (WALKABLE | side)) === WALKABLE && (kinds[tile + step] & (WALKABLE | (side << 2))) === WALKABLE;
}
