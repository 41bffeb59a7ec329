import { LIMITS } from "@populace/content";
import { MeshError } from "./mesh-error.js";

export type Vector = readonly [x: number, y: number, z: number];

/** Triangles, each of which faces the way of (b − a) × (c − a). */
export interface Geometry {
  /** Three numbers for each vertex. */
  readonly vertices: Float64Array;
  /** Three indices for each triangle. */
  readonly triangles: Int32Array;
}

export interface Bounds {
  readonly min: Vector;
  readonly max: Vector;
}

/** How a file's axes and units become the world's. */
export interface Frame {
  readonly up: "y" | "z";
  readonly scale: number;
  readonly origin: Vector;
}

export function checkTriangleCount(count: number, limit: number = LIMITS.meshTriangles): void {
  if (count > limit)
    throw new MeshError(
      `it has more than ${limit} triangles, which is the limit`,
      "export the level's collision shapes, and leave out its decoration",
    );
}

/** A file's axes are right-handed and the world's are not, so the triangles are turned over to face as they did. */
export function toWorld({ vertices, triangles }: Geometry, { up, scale, origin }: Frame): Geometry {
  const placed = new Float64Array(vertices.length);
  for (let at = 0; at < vertices.length; at += 3) {
    placed[at] = vertices[at] * scale + origin[0];
    placed[at + 1] = (up === "y" ? vertices[at + 2] : -vertices[at + 1]) * scale + origin[1];
    placed[at + 2] = vertices[at + (up === "y" ? 1 : 2)] * scale + origin[2];
  }
  return turnedOver({ vertices: placed, triangles });
}

export function turnedOver({ vertices, triangles }: Geometry): Geometry {
  return { vertices, triangles: triangles.map((_, at) => triangles[at + 2 - 2 * (at % 3)]) };
}

/** Of the vertices that `indices` names. */
export function boundsOf(vertices: ArrayLike<number>, indices: Iterable<number>): Bounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const vertex of indices) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], vertices[3 * vertex + axis]);
      max[axis] = Math.max(max[axis], vertices[3 * vertex + axis]);
    }
  }
  return { min, max };
}

export function sizeOf({ min, max }: Bounds): Vector {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}

/** The normal of a polygon, as long as twice its area. */
export function normalOf(
  vertices: ArrayLike<number>,
  corners: ArrayLike<number>,
  start = 0,
  end = corners.length,
): Vector {
  const a = 3 * corners[start];
  let [x, y, z] = [0, 0, 0];
  for (let corner = start + 2; corner < end; corner++) {
    const b = 3 * corners[corner - 1];
    const c = 3 * corners[corner];
    const ux = vertices[b] - vertices[a];
    const uy = vertices[b + 1] - vertices[a + 1];
    const uz = vertices[b + 2] - vertices[a + 2];
    const vx = vertices[c] - vertices[a];
    const vy = vertices[c + 1] - vertices[a + 1];
    const vz = vertices[c + 2] - vertices[a + 2];
    x += uy * vz - uz * vy;
    y += uz * vx - ux * vz;
    z += ux * vy - uy * vx;
  }
  return [x, y, z];
}

export function magnitude([x, y, z]: Vector): number {
  return Math.sqrt(x * x + y * y + z * z);
}
