import { length, type Place, placeAt } from "@populace/core";
import { type Path, POINT_FIELDS, POINT_PORTAL, type Surface } from "@populace/navigation";

/** A path is looked along for this far, in steps of this length. */
const LOOK_METRES = 10;
const STEP_METRES = 0.5;
/** A place that is wider than this many steps is open ground. */
const WIDEST_STEPS = 6;
/** Width is measured along four lines: across, down and the two diagonals. */
const LINES_X = Float64Array.of(1, 0, Math.SQRT1_2, Math.SQRT1_2);
const LINES_Y = Float64Array.of(0, 1, Math.SQRT1_2, -Math.SQRT1_2);

/**
 * The narrowest place on the next stretch of a path, if any is narrow, and of several the furthest. The stretch runs from
 * `from` by way of the point with the number `waypoint`, and stops at a portal. Ground of the `avoided` kinds narrows it as walls do.
 */
export function findBottleneck(
  surface: Surface,
  from: Place,
  { points }: Path,
  waypoint: number,
  avoided: number,
): Place | undefined {
  let bottleneck: Place | undefined;
  let narrowest = WIDEST_STEPS;
  let { x, y, z } = from;
  let left = LOOK_METRES;
  for (
    let at = waypoint * POINT_FIELDS;
    at < points.length && !points[at + POINT_PORTAL] && left > 0;
    at += POINT_FIELDS
  ) {
    const [dx, dy] = [points[at] - x, points[at + 1] - y];
    const steps = Math.ceil(length(dx, dy) / STEP_METRES);
    for (let step = 0; step < steps && left > 0; step++, left -= STEP_METRES) {
      x += dx / steps;
      y += dy / steps;
      if (surface.level === undefined) z = surface.project({ x, y, z }).z;
      const width = widthAt(surface, x, y, z, narrowest, avoided);
      if (width > narrowest) continue;
      narrowest = width;
      bottleneck = placeAt(from.surface, x, y, z);
    }
  }
  return bottleneck;
}

/** In steps. Any width above `most` is given as one more than that. */
export function widthAt(
  { collision }: Surface,
  x: number,
  y: number,
  z: number,
  most: number,
  avoided: number,
): number {
  let least = most + 1;
  for (let line = 0; line < LINES_X.length; line++) {
    const alongX = LINES_X[line];
    const alongY = LINES_Y[line];
    let width = 1;
    for (let side = -STEP_METRES; side <= STEP_METRES; side += 2 * STEP_METRES) {
      for (
        let step = 1;
        width < least && !collision.isSolidAt(x + alongX * side * step, y + alongY * side * step, z, avoided);
        step++
      )
        width++;
    }
    least = Math.min(least, width);
  }
  return least;
}
