import { length } from "@populace/core";
import { magnitude, normalOf } from "../geometry.js";
import { triangulate } from "../triangulate.js";

/** Points this near are one point, and a point this near an edge lies on it. */
export const WELD = 0.001;
/** A face that is narrower than this in plan has no area. Its neighbours are then near enough to be joined. */
const THINNEST = WELD / 4;
/** The sine of the least turn that makes a corner concave. */
export const STRAIGHT = 1e-9;

/** A convex piece of floor, wound positively. */
export interface Face {
  corners: number[];
  /** Triangles of nine numbers each, if the floor does not lie in the plane of the corners. */
  readonly detail?: readonly number[];
  /** The larger face that it was cut from. */
  readonly whole?: Face;
}

/** Faces, and the x, y and z of the vertices that they name. */
export interface Floor {
  readonly points: number[];
  faces: Face[];
}

/** The sine of the turn at `b`, which is positive at a convex corner. Turning right back counts as concave. */
export function turnAt(points: readonly number[], a: number, b: number, c: number): number {
  const ux = points[3 * b] - points[3 * a];
  const uy = points[3 * b + 1] - points[3 * a + 1];
  const vx = points[3 * c] - points[3 * b];
  const vy = points[3 * c + 1] - points[3 * b + 1];
  const sine = (ux * vy - uy * vx) / (length(ux, uy) * length(vx, vy));
  return sine > STRAIGHT || ux * vx + uy * vy > 0 ? sine : -1;
}

export function planDistance(points: ArrayLike<number>, a: number, b: number): number {
  return length(points[3 * b] - points[3 * a], points[3 * b + 1] - points[3 * a + 1]);
}

export function after<T>(ring: readonly T[], index: number): T {
  return ring[index + 1 === ring.length ? 0 : index + 1];
}

export function isConvex(points: readonly number[], corners: readonly number[]): boolean {
  return corners.every(
    (vertex, index) => turnAt(points, corners.at(index - 1) as number, vertex, after(corners, index)) >= -STRAIGHT,
  );
}

/** The mean of some vertices. */
export function centreOf(points: ArrayLike<number>, corners: readonly number[]): number[] {
  return [0, 1, 2].map((axis) => corners.reduce((sum, vertex) => sum + points[3 * vertex + axis], 0) / corners.length);
}

/** The face wound positively, or its triangles if it is concave, without whatever has no area in plan. */
export function convexFaces(points: readonly number[], { corners: given, detail }: Face): Face[] {
  const corners = given.filter((vertex, index) => vertex !== after(given, index));
  if (corners.length < 3) return [];
  const area = normalOf(points, corners)[2];
  const longest = corners.reduce((most, a, index) => Math.max(most, planDistance(points, a, after(corners, index))), 0);
  if (!(Math.abs(area) > THINNEST * longest)) return [];
  if (area < 0) corners.reverse();
  if (corners.length === 3 || isConvex(points, corners)) return [{ corners, detail }];
  const triangles = triangulate(points, corners);
  return Array.from({ length: triangles.length / 3 }, (_, index) =>
    convexFaces(points, { corners: triangles.slice(3 * index, 3 * index + 3), detail }),
  ).flat();
}

/** The face's detail, or else its own corners as triangles. */
export function trianglesOf(points: readonly number[], { corners, detail }: Face): readonly number[] {
  if (detail) return detail;
  const triangles: number[] = [];
  for (let index = 2; index < corners.length; index++) {
    const fan = [corners[0], corners[index - 1], corners[index]];
    if (turnAt(points, fan[0], fan[1], fan[2]) <= STRAIGHT) continue;
    for (const vertex of fan) triangles.push(points[3 * vertex], points[3 * vertex + 1], points[3 * vertex + 2]);
  }
  return triangles;
}

/** Whether the corners, and the triangles given, all lie in one plane. */
export function isPlanar(points: readonly number[], corners: readonly number[], triangles: readonly number[]): boolean {
  const normal = normalOf(points, corners);
  const [x, y, z] = points.slice(3 * corners[0], 3 * corners[0] + 3);
  const slack = WELD * magnitude(normal);
  const isOn = (from: readonly number[], at: number): boolean =>
    Math.abs((from[at] - x) * normal[0] + (from[at + 1] - y) * normal[1] + (from[at + 2] - z) * normal[2]) <= slack;
  for (let at = 0; at < triangles.length; at += 3) if (!isOn(triangles, at)) return false;
  return corners.every((vertex) => isOn(points, 3 * vertex));
}

/** The height at a point, by the triangle that holds it or comes nearest to doing so. */
export function heightIn(triangles: ArrayLike<number>, x: number, y: number): number {
  let [best, height] = [-Infinity, triangles[2]];
  for (let at = 0; at < triangles.length; at += 9) {
    const [ux, uy] = [triangles[at + 3] - triangles[at], triangles[at + 4] - triangles[at + 1]];
    const [vx, vy] = [triangles[at + 6] - triangles[at], triangles[at + 7] - triangles[at + 1]];
    const [wx, wy] = [x - triangles[at], y - triangles[at + 1]];
    const area = ux * vy - uy * vx;
    const [s, t] = [(wx * vy - wy * vx) / area, (ux * wy - uy * wx) / area];
    const inside = Math.min(s, t, 1 - s - t);
    if (!(inside > best)) continue;
    best = inside;
    height = triangles[at + 2] * (1 - s - t) + triangles[at + 5] * s + triangles[at + 8] * t;
  }
  return height;
}
