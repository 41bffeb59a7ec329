import { type Bounds, magnitude, sizeOf, type Vector } from "../geometry.js";
import type { Level } from "../level.js";

/** Up, and to five sides. None lies along an axis or a diagonal, as the edges of a level's triangles often do. */
const DIRECTIONS: readonly Vector[] = [
  [0.0013, 0.0029, 1],
  [0.98, 0.19, 0],
  [0.12, 0.99, 0],
  [-0.91, 0.42, 0],
  [-0.68, -0.73, 0],
  [0.48, -0.88, 0],
];
/** In metres: surfaces this near each other are two sides of one sheet. */
const SHEET = 0.001;

/** Whether every ray from a point leaves something that it never entered. Under a floor with one side, only one does. */
export function isInsideSolid(level: Level, bounds: Bounds, point: Vector): boolean {
  const reach = 2 * magnitude(sizeOf(bounds));
  return DIRECTIONS.every(([x, y, z]) => {
    const crossings = level.crossings(point, [point[0] + x * reach, point[1] + y * reach, point[2] + z * reach]);
    let depth = 0;
    return crossings.some(({ share, isFromBehind }, index) => {
      depth += isFromBehind ? -1 : 1;
      return depth < 0 && ((crossings[index + 1]?.share ?? Infinity) - share) * reach > SHEET;
    });
  });
}
