import earcut from "earcut";
import { normalOf } from "./geometry.js";

/** Cuts a face, which may be concave, into triangles that face as it does. Gives three of its corners for each. */
export function triangulate(vertices: ArrayLike<number>, corners: readonly number[]): readonly number[] {
  if (corners.length === 3) return corners;
  const normal = normalOf(vertices, corners);
  const lengths = normal.map(Math.abs);
  const axis = lengths.indexOf(Math.max(...lengths));
  const flat = corners.flatMap((vertex) => [1, 2].map((other) => vertices[3 * vertex + ((axis + other) % 3)]));
  const triangles = earcut(flat).map((corner) => corners[corner]);
  for (let at = 0; at < triangles.length; at += 3) {
    if (normalOf(vertices, triangles, at, at + 3)[axis] * normal[axis] < 0)
      [triangles[at], triangles[at + 2]] = [triangles[at + 2], triangles[at]];
  }
  return triangles;
}
