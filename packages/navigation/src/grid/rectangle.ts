import { clamp, length } from "@populace/core";

export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const WHOLE_TILE: Rectangle = { left: 0, top: 0, right: 1, bottom: 1 };

export function distanceTo({ left, top, right, bottom }: Rectangle, x: number, y: number): number {
  return length(x - clamp(x, left, right), y - clamp(y, top, bottom));
}

/** A line to a wall or a fixture ends this far outside it, so that the thing does not hide itself. */
const CLEARANCE_METRES = 0.01;

/** A point just outside the middle of each side that faces (x, y). From inside there is none. */
export function sidesFacing({ left, top, right, bottom }: Rectangle, x: number, y: number): [x: number, y: number][] {
  const sides: [number, number][] = [];
  if (x < left || x > right)
    sides.push([x < left ? left - CLEARANCE_METRES : right + CLEARANCE_METRES, (top + bottom) / 2]);
  if (y < top || y > bottom)
    sides.push([(left + right) / 2, y < top ? top - CLEARANCE_METRES : bottom + CLEARANCE_METRES]);
  return sides;
}

/**
 * How far along the step from (x, y) by (dx, dy) it first touches the rectangle grown by `margin`, from 0 to 1.
 * Infinity if it never does.
 */
export function entryAlong(box: Rectangle, margin: number, x: number, y: number, dx: number, dy: number): number {
  let enter = 0;
  let leave = 1;
  for (let axis = 0; axis < 2; axis++) {
    const low = (axis ? box.top - y : box.left - x) - margin;
    const high = (axis ? box.bottom - y : box.right - x) + margin;
    const step = axis ? dy : dx;
    if (step === 0) {
      if (low > 0 || high < 0) return Infinity;
    } else {
      enter = Math.max(enter, Math.min(low / step, high / step));
      leave = Math.min(leave, Math.max(low / step, high / step));
    }
  }
  return enter <= leave ? enter : Infinity;
}
