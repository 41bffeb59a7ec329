import { cos, DEGREE, length, sin } from "@populace/core";
import { boundsOf, magnitude, normalOf } from "../geometry.js";
import type { Level } from "../level.js";
import { centreOf } from "../polygons/faces.js";
import { type BakeSettings, leastRise } from "./settings.js";

/**
 * By triangle: whether it can be stood on. One that is too steep can, if it is only the face of a step, as on a bevelled
 * kerb or a bump in a cave's floor. Coarse cells would hide such a face, but fine ones make a barrier of it.
 */
export function markWalkable(level: Level, { slope, step }: BakeSettings): Uint8Array {
  const { vertices, triangles } = level.geometry;
  const least = leastRise(slope);
  /** Half the distance in which the steepest slope rises by a step. */
  const reach = (step * cos(slope * DEGREE)) / (2 * sin(slope * DEGREE));
  return new Uint8Array(triangles.length / 3).map((_, triangle) => {
    const corners = triangles.subarray(3 * triangle, 3 * triangle + 3);
    const normal = normalOf(vertices, corners);
    if (normal[2] > least * magnitude(normal)) return 1;
    if (!(normal[2] > 0.01 * magnitude(normal))) return 0;
    const { min, max } = boundsOf(vertices, corners);
    if (max[2] - min[2] > step) return 0;
    const middle = (min[2] + max[2]) / 2;
    const [x, y, z] = centreOf(vertices, [...corners]);
    const across = length(normal[0], normal[1]);
    const [foot, top] = [reach, -reach].map((downhill) => {
      const share = (downhill + ((z - middle) * normal[2]) / across) / across;
      return level.floorBetween(x + share * normal[0], y + share * normal[1], middle - step, middle + step);
    });
    return foot !== undefined && top !== undefined && Math.abs(top - foot) <= step ? 1 : 0;
  });
}
