import { length, type MeshData } from "@populace/core";
import { nearestShare } from "../spots/clipping.js";
import { eachBoundaryEdge } from "../stand-in-level.js";

/** A hole in the mesh round something no longer than this is a pillar or a crate, and no wall. */
const LONGEST_PILLAR_METRES = 4;

/** The parts of a mesh's boundary that divide it into rooms. */
export class Walls {
  /** By vertex: 1 if it is on the boundary of a pillar. */
  private readonly isPillar: Uint8Array;
  private readonly visited: Int32Array;
  private visit = 0;

  constructor(private readonly data: MeshData) {
    this.isPillar = findPillars(data);
    this.visited = new Int32Array(data.firstCorner.length);
  }

  /** Whether there is one within so many metres of a point, on the floor of some polygons that are at or by it. */
  isAnyNear(floors: readonly number[], x: number, y: number, metres: number): boolean {
    const { firstCorner, corners, neighbours, vertices } = this.data;
    const { visited } = this;
    const visit = ++this.visit;
    const open = floors.slice();
    for (const floor of floors) visited[floor] = visit;
    for (const floor of open) {
      for (let corner = firstCorner[floor], end = firstCorner[floor + 1]; corner < end; corner++) {
        const other = neighbours[corner];
        if (other < 0 ? this.isPillar[corners[corner]] : visited[other] === visit) continue;
        const from = 3 * corners[corner];
        const to = 3 * corners[corner + 1 < end ? corner + 1 : firstCorner[floor]];
        const dx = vertices[to] - vertices[from];
        const dy = vertices[to + 1] - vertices[from + 1];
        const share = nearestShare(vertices[from] - x, vertices[from + 1] - y, dx, dy);
        if (length(vertices[from] + dx * share - x, vertices[from + 1] + dy * share - y) > metres) continue;
        if (other < 0) return true;
        visited[other] = visit;
        open.push(other);
      }
    }
    return false;
  }
}

/** Gathers the boundary into loops. One that runs against the winding of the polygons goes round a hole. */
function findPillars(data: MeshData): Uint8Array {
  const { vertices } = data;
  const parent = Int32Array.from({ length: vertices.length / 3 }, (_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    let root = vertex;
    while (parent[root] !== root) root = parent[root] = parent[parent[root]];
    return root;
  };
  eachBoundaryEdge(data, (from, to) => {
    parent[rootOf(from)] = rootOf(to);
  });
  const loops = new Map<number, { left: number; top: number; right: number; bottom: number; winding: number }>();
  eachBoundaryEdge(data, (from, to) => {
    const [x, y] = [vertices[3 * from], vertices[3 * from + 1]];
    const { left, top, right, bottom, winding } = loops.get(rootOf(from)) ?? {
      left: x,
      top: y,
      right: x,
      bottom: y,
      winding: 0,
    };
    loops.set(rootOf(from), {
      left: Math.min(left, x),
      top: Math.min(top, y),
      right: Math.max(right, x),
      bottom: Math.max(bottom, y),
      winding: winding + x * vertices[3 * to + 1] - vertices[3 * to] * y,
    });
  });
  const longest = LONGEST_PILLAR_METRES + 2 * data.radius;
  return Uint8Array.from(parent, (_, vertex) => {
    const loop = loops.get(rootOf(vertex));
    return +(!!loop && loop.winding < 0 && Math.max(loop.right - loop.left, loop.bottom - loop.top) <= longest);
  });
}
