import { getOrInsert } from "@populace/content";
import { BoxGrid, boxesOf } from "../box-grid.js";
import { normalOf } from "../geometry.js";
import {
  after,
  centreOf,
  type Face,
  type Floor,
  heightIn,
  isConvex,
  planDistance,
  trianglesOf,
  WELD,
} from "./faces.js";
import { HalfEdges, WALL } from "./half-edges.js";
import { Sets } from "./sets.js";

/**
 * Finds the edges that run along each other, at heights within `step`, and gives them the same vertices: ends that
 * coincide in plan become one, and an end in the middle of the other edge becomes a corner of it.
 */
export function closeSeams(floor: Floor, step: number): void {
  const { points, faces } = floor;
  const edges = new HalfEdges(floor);
  const open = [...edges.twin.keys()].filter((edge) => edges.twin[edge] === WALL);
  const endsOf = (edge: number): [number, number] => [edges.from[edge], edges.to(edge)];
  const boxes = boxesOf(points, open.length, (index) => endsOf(open[index]));
  const grid = new BoxGrid(boxes);
  const same = new Sets(points.length / 3);
  const splits = new Map<number, number[]>();
  const heightOn = (edge: number, vertex: number): number =>
    heightIn(trianglesOf(points, faces[edges.face[edge]]), points[3 * vertex], points[3 * vertex + 1]);

  function sew(one: number, other: number): void {
    const [[a, b], [c, d]] = [endsOf(one), endsOf(other)];
    const [atC, atD, span] = [along(points, a, b, c), along(points, a, b, d), planDistance(points, a, b)];
    if (Math.min(span, atC) - Math.max(0, atD) <= WELD) return;
    // Each end of the overlap: the vertex that lies there, the edge that it lies on, and that edge's own nearest end.
    const ends = [atD > 0 ? [d, one, a] : [a, other, d], atC < span ? [c, one, b] : [b, other, c]];
    if (ends.some(([vertex, edge]) => aside(points, ...endsOf(edge), vertex) > WELD)) return;
    if (ends.some(([vertex]) => Math.abs(heightOn(one, vertex) - heightOn(other, vertex)) > step + WELD)) return;
    for (const [vertex, edge, end] of ends) {
      if (planDistance(points, vertex, end) <= WELD) same.join(vertex, end);
      else getOrInsert(splits, edge, () => []).push(vertex);
    }
  }

  for (const [index, edge] of open.entries()) {
    const [left, top, right, bottom] = boxes.subarray(4 * index, 4 * index + 4);
    for (const other of grid.touching(left - WELD, top - WELD, right + WELD, bottom + WELD))
      if (other > index && edges.face[open[other]] !== edges.face[edge]) sew(edge, open[other]);
  }

  const sewn = faces.map((): number[] => []);
  for (let edge = 0; edge < edges.count; edge++) {
    const [a, b] = endsOf(edge).map((vertex) => same.find(vertex));
    const between = (splits.get(edge) ?? []).map((vertex) => same.find(vertex));
    between.sort((p, q) => along(points, a, b, p) - along(points, a, b, q));
    sewn[edges.face[edge]].push(a, ...between);
  }
  // The corners may have changed height, but the floor has not.
  floor.faces = sewn.flatMap((corners, index) =>
    mended(points, corners, trianglesOf(points, faces[index])).map((part) => ({ ...part, whole: faces[index].whole })),
  );
}

/** How far a vertex lies along the line from `a` to `b`, in plan. */
function along(points: readonly number[], a: number, b: number, vertex: number): number {
  const [x, y] = [points[3 * vertex] - points[3 * a], points[3 * vertex + 1] - points[3 * a + 1]];
  return (
    (x * (points[3 * b] - points[3 * a]) + y * (points[3 * b + 1] - points[3 * a + 1])) / planDistance(points, a, b)
  );
}

/** How far a vertex lies from the line from `a` to `b`, in plan. */
function aside(points: readonly number[], a: number, b: number, vertex: number): number {
  const [x, y] = [points[3 * vertex] - points[3 * a], points[3 * vertex + 1] - points[3 * a + 1]];
  const area = y * (points[3 * b] - points[3 * a]) - x * (points[3 * b + 1] - points[3 * a + 1]);
  return Math.abs(area) / planDistance(points, a, b);
}

/**
 * A new corner may lie a little inside the edge that it splits. The face is then cut about its centre, which unlike a cut
 * between corners makes no slivers, and so opens no seam again.
 */
function mended(points: number[], ring: readonly number[], detail: readonly number[]): Face[] {
  const corners = ring.filter((vertex, index) => vertex !== after(ring, index));
  if (corners.length < 3) return [];
  if (isConvex(points, corners)) return [{ corners, detail }];
  const [x, y] = centreOf(points, corners);
  const centre = points.push(x, y, heightIn(detail, x, y)) / 3 - 1;
  return corners
    .map((vertex, index) => ({ corners: [vertex, after(corners, index), centre], detail }))
    .filter((face) => normalOf(points, face.corners)[2] > 0);
}
