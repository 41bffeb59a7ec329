import type { MeshBody } from "@populace/content";
import { boundsOf, type Frame, type Geometry, magnitude, normalOf, sizeOf } from "../geometry.js";
import { MeshError, rounded } from "../mesh-error.js";
import { leastRise } from "./settings.js";

/** The area of the triangles that would be floor if a way were up: ours, the file's other axis, or the opposite. */
function floorAreas(
  { vertices, triangles }: Geometry,
  slope: number,
  up: Frame["up"],
): Record<"up" | "other" | "down", number> {
  const areas = { up: 0, other: 0, down: 0 };
  const least = leastRise(slope);
  for (let at = 0; at < triangles.length; at += 3) {
    const normal = normalOf(vertices, triangles, at, at + 3);
    const area = magnitude(normal);
    if (normal[2] > least * area) areas.up += area;
    if (-normal[2] > least * area) areas.down += area;
    if ((up === "y" ? normal[1] : -normal[1]) > least * area) areas.other += area;
  }
  return areas;
}

/** Says why a level has no floor, as far as its size and its normals tell. */
export function noFloor(level: Geometry, body: MeshBody, { up, scale }: Frame): MeshError {
  const [width, depth, rise] = sizeOf(boundsOf(level.vertices, level.triangles));
  const areas = floorAreas(level, body.slope, up);
  const size = `${rounded(width)} by ${rounded(depth)} m, and ${rounded(rise)} m high`;
  const other = up === "y" ? "z" : "y";
  const axis = `if the file's up axis is ${other.toUpperCase()}, give \`up: ${other}\``;
  const larger = `a body of radius ${body.radius} m and height ${body.height} m must fit: is \`scale\`, which is ${scale}, too small?`;
  const hints = [
    ...(areas.down > 2 * areas.up ? ["its level faces point down: flip their normals, or give `flipFaces: true`"] : []),
    ...(areas.other > 2 * areas.up ? [axis, larger] : [larger, axis]),
  ];
  return new MeshError(`it has no walkable surface: it measures ${size}`, hints.join("; "));
}
