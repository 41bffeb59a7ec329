// The shapes on a tile as bits, which workers can read. A bit is one of the tile's 4×4 breadcrumbs, row by row. The low
// half of a number is for what cannot be climbed, and the high half for what can.
import { CRUMBS } from "../graph/polygons.js";
import { type Rectangle, WHOLE_TILE } from "./rectangle.js";

export const CLIMBABLE_SHIFT = CRUMBS * CRUMBS;
export const ALL_CRUMBS = (1 << CLIMBABLE_SHIFT) - 1;

const rectanglesByCrumbs = new Map<number, readonly Rectangle[]>([[ALL_CRUMBS, [WHOLE_TILE]]]);

export function crumbsOf({ left, top, right, bottom }: Rectangle, isClimbable: boolean): number {
  const row = (1 << (right * CRUMBS)) - (1 << (left * CRUMBS));
  let crumbs = 0;
  for (let y = top * CRUMBS; y < bottom * CRUMBS; y++) crumbs |= row << (y * CRUMBS);
  return isClimbable ? crumbs << CLIMBABLE_SHIFT : crumbs;
}

/** Rectangles that cover just the breadcrumbs in the low half of a number. */
export function rectanglesOf(crumbs: number): readonly Rectangle[] {
  const known = rectanglesByCrumbs.get(crumbs);
  if (known) return known;
  const rectangles: Rectangle[] = [];
  for (let y = 0; y < CRUMBS; y++) {
    const isCovered = (x: number): boolean => x < CRUMBS && (crumbs & (1 << (y * CRUMBS + x))) !== 0;
    for (let x = 0; x < CRUMBS; x++) {
      const left = x;
      while (isCovered(x)) x++;
      if (x > left)
        rectangles.push({ left: left / CRUMBS, top: y / CRUMBS, right: x / CRUMBS, bottom: (y + 1) / CRUMBS });
    }
  }
  rectanglesByCrumbs.set(crumbs, rectangles);
  return rectangles;
}
