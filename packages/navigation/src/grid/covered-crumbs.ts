// The shapes on a tile as bits, which workers can read. A bit is one of the tile's 4×4 breadcrumbs, row by row. The low
// half of a number is for what cannot be climbed, and the high half for what can.
import { type Rectangle, WHOLE_TILE } from "./rectangle.js";

/** Breadcrumbs along one side of a tile. */
const SIDE = 4;
export const CLIMBABLE_SHIFT = SIDE * SIDE;
export const ALL_CRUMBS = (1 << CLIMBABLE_SHIFT) - 1;

const rectanglesByCrumbs = new Map<number, readonly Rectangle[]>([[ALL_CRUMBS, [WHOLE_TILE]]]);

export function crumbsOf({ left, top, right, bottom }: Rectangle, isClimbable: boolean): number {
  const row = (1 << (right * SIDE)) - (1 << (left * SIDE));
  let crumbs = 0;
  for (let y = top * SIDE; y < bottom * SIDE; y++) crumbs |= row << (y * SIDE);
  return isClimbable ? crumbs << CLIMBABLE_SHIFT : crumbs;
}

/** Rectangles that cover just the breadcrumbs in the low half of a number. */
export function rectanglesOf(crumbs: number): readonly Rectangle[] {
  const known = rectanglesByCrumbs.get(crumbs);
  if (known) return known;
  const rectangles: Rectangle[] = [];
  for (let y = 0; y < SIDE; y++) {
    const isCovered = (x: number): boolean => x < SIDE && (crumbs & (1 << (y * SIDE + x))) !== 0;
    for (let x = 0; x < SIDE; x++) {
      const left = x;
      while (isCovered(x)) x++;
      if (x > left) rectangles.push({ left: left / SIDE, top: y / SIDE, right: x / SIDE, bottom: (y + 1) / SIDE });
    }
  }
  rectanglesByCrumbs.set(crumbs, rectangles);
  return rectangles;
}
