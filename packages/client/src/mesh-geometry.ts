// The floor of a navigation mesh, as the map gives it.
import type { MeshState, PatchState } from "@populace/protocol";
import type { Point, Point3 } from "./map-geometry.js";

export interface FloorPolygon {
  readonly corners: readonly Point3[];
  /** The box around it. */
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

const polygonsByMesh = new WeakMap<MeshState, FloorPolygon[]>();
const polygonsByPatch = new WeakMap<PatchState, FloorPolygon>();

function polygonThrough(millimetres: readonly number[], indices: readonly number[]): FloorPolygon {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => indices.map((index) => millimetres[3 * index + axis] / 1000));
  const corners = xs.map((x, at) => ({ x, y: ys[at], z: zs[at] }));
  return { corners, left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** A patch of ground, in metres. */
export function polygonOf(patch: PatchState): FloorPolygon {
  const { corners } = patch;
  const polygon = polygonsByPatch.get(patch) ?? polygonThrough(corners, [...Array(corners.length / 3).keys()]);
  polygonsByPatch.set(patch, polygon);
  return polygon;
}

/** A mesh's polygons, in metres. */
export function polygonsOf(mesh: MeshState): readonly FloorPolygon[] {
  const polygons = polygonsByMesh.get(mesh) ?? mesh.polygons.map((indices) => polygonThrough(mesh.vertices, indices));
  polygonsByMesh.set(mesh, polygons);
  return polygons;
}

/** Those whose boxes come within `reach` of a point. */
export function polygonsNear(polygons: readonly FloorPolygon[], { x, y }: Point, reach: number): FloorPolygon[] {
  return polygons.filter(
    ({ left, top, right, bottom }) =>
      x >= left - reach && x <= right + reach && y >= top - reach && y <= bottom + reach,
  );
}

const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** The point of a polygon that is nearest on the map, which is the point itself if that lies inside. */
export function nearestOn({ corners }: FloorPolygon, point: Point): Point3 {
  const { x, y } = point;
  const [first] = corners;
  let [nearest, least] = [first, Infinity];
  for (const [at, a] of corners.entries()) {
    const b = corners[(at + 1) % corners.length];
    // The polygon is a fan of triangles from its first corner, and these weigh the corners of one.
    const [ofFirst, ofA, ofB] = [turn(a, b, point), turn(b, first, point), turn(first, a, point)];
    const sum = ofFirst + ofA + ofB;
    if (sum > 1e-9 && Math.min(ofFirst, ofA, ofB) >= 0)
      return { x, y, z: (first.z * ofFirst + a.z * ofA + b.z * ofB) / sum };
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const share = Math.min(1, Math.max(0, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy) || 0));
    const onEdge = { x: a.x + dx * share, y: a.y + dy * share, z: a.z + (b.z - a.z) * share };
    const distance = Math.hypot(onEdge.x - x, onEdge.y - y);
    if (distance < least) [nearest, least] = [onEdge, distance];
  }
  return nearest;
}
