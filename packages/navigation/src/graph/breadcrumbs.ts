import type { Barrier } from "../barrier.js";
import type { Rectangle } from "../grid/rectangle.js";
import { Ground } from "../ground.js";
import { CRUMBS, type Polygon } from "./polygons.js";

/** All that the graph knows of an anchored entity. */
export interface Obstacle {
  readonly shape: Rectangle;
  readonly barrier: Barrier;
}

/** Samples a tile of floor with these on it into breadcrumbs, and merges equal ones into polygons. */
export function polygonsUnder(obstacles: readonly Obstacle[]): Polygon[] {
  // Sorted by what they are, so that the order in which they came leaves no trace.
  const keyOf = ({ barrier }: Obstacle): string => JSON.stringify(barrier);
  return merge(sample(obstacles.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))));
}

/** By breadcrumb: the barriers that cover its centre. */
function sample(obstacles: readonly Obstacle[]): Barrier[][] {
  return Array.from({ length: CRUMBS * CRUMBS }, (_, crumb) => {
    const x = ((crumb % CRUMBS) + 0.5) / CRUMBS;
    const y = (Math.floor(crumb / CRUMBS) + 0.5) / CRUMBS;
    return obstacles
      .filter(({ shape }) => x > shape.left && y > shape.top && x < shape.right && y < shape.bottom)
      .map(({ barrier }) => barrier);
  });
}

/** Grows a rectangle from each breadcrumb not yet taken: rightwards, then down. */
function merge(crumbs: readonly Barrier[][]): Polygon[] {
  const data: (string | undefined)[] = crumbs.map((barriers) => JSON.stringify(barriers));
  const polygons: Polygon[] = [];
  for (let crumb = 0; crumb < data.length; crumb++) {
    const own = data[crumb];
    if (own === undefined) continue;
    const left = crumb % CRUMBS;
    const top = Math.floor(crumb / CRUMBS);
    let right = left + 1;
    let bottom = top;
    while (right < CRUMBS && data[top * CRUMBS + right] === own) right++;
    while (bottom < CRUMBS && data.slice(bottom * CRUMBS + left, bottom * CRUMBS + right).every((it) => it === own)) {
      data.fill(undefined, bottom * CRUMBS + left, bottom * CRUMBS + right);
      bottom++;
    }
    polygons.push({
      left: left / CRUMBS,
      top: top / CRUMBS,
      right: right / CRUMBS,
      bottom: bottom / CRUMBS,
      ground: Ground.Floor,
      barriers: crumbs[crumb],
    });
  }
  return polygons;
}
