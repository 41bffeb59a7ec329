import { BoxGrid, boxesOf } from "./box-grid.js";
import type { Geometry, Vector } from "./geometry.js";

/** So that a ray along the edge between two triangles meets at least one. */
const EDGE_SLACK = 1e-9;

export interface Crossing {
  /** From 0 at the segment's start to 1 at its end. */
  readonly share: number;
  readonly isFromBehind: boolean;
}

/** A box that is measured ahead, aside and up, from a point at height 0. */
export interface UprightBox {
  readonly x: number;
  readonly y: number;
  /** A unit vector. */
  readonly ahead: readonly [number, number];
  readonly min: Vector;
  readonly max: Vector;
}

/** The part of a convex outline that lies on one side of a plane across an axis. */
function clipped(outline: readonly number[][], axis: number, limit: number, side: 1 | -1): number[][] {
  const kept: number[][] = [];
  for (const [index, a] of outline.entries()) {
    const b = outline[(index + 1) % outline.length];
    const [here, there] = [side * (a[axis] - limit), side * (b[axis] - limit)];
    if (here >= 0) kept.push(a);
    if (here * there < 0) kept.push(a.map((part, each) => part + ((b[each] - part) * here) / (here - there)));
  }
  return kept;
}

/** A level's triangles, for the questions that baking asks of them. */
export class Level {
  readonly grid: BoxGrid;

  constructor(readonly geometry: Geometry) {
    const { vertices, triangles } = geometry;
    const cornersOf = (triangle: number): number[] => [0, 1, 2].map((corner) => triangles[3 * triangle + corner]);
    this.grid = new BoxGrid(boxesOf(vertices, triangles.length / 3, cornersOf));
  }

  /** Where a segment passes through triangles, nearest first. */
  crossings(from: Vector, to: Vector): Crossing[] {
    const [dx, dy, dz] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    const pieces = Math.max(1, Math.ceil(Math.min(Math.abs(dx), Math.abs(dy)) / this.grid.cell));
    const found = new Map<number, Crossing>();
    for (let piece = 0; piece < pieces; piece++) {
      const [x0, x1] = [from[0] + (dx * piece) / pieces, from[0] + (dx * (piece + 1)) / pieces];
      const [y0, y1] = [from[1] + (dy * piece) / pieces, from[1] + (dy * (piece + 1)) / pieces];
      const near = this.grid.touching(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));
      for (const triangle of near) {
        const crossing = this.cross(triangle, from, dx, dy, dz);
        if (crossing) found.set(triangle, crossing);
      }
    }
    return [...found.values()].sort((a, b) => a.share - b.share);
  }

  /** The height of the highest surface between two heights that faces up. */
  floorBetween(x: number, y: number, low: number, high: number): number | undefined {
    const top = this.crossings([x, y, high], [x, y, low]).find(({ isFromBehind }) => !isFromBehind);
    return top && high + (low - high) * top.share;
  }

  /** Whether any triangle reaches into a box. */
  intrudes({ x, y, ahead: [cos, sin], min, max }: UprightBox): boolean {
    const { vertices, triangles } = this.geometry;
    const reach = Math.max(-min[0], max[0]) + Math.max(-min[1], max[1]);
    return this.grid.touching(x - reach, y - reach, x + reach, y + reach).some((triangle) => {
      let outline = [0, 1, 2].map((corner) => {
        const at = 3 * triangles[3 * triangle + corner];
        const [dx, dy] = [vertices[at] - x, vertices[at + 1] - y];
        return [dx * cos + dy * sin, dy * cos - dx * sin, vertices[at + 2]];
      });
      for (let axis = 2; axis >= 0 && outline.length > 0; axis--)
        outline = clipped(clipped(outline, axis, min[axis], 1), axis, max[axis], -1);
      return outline.length > 0;
    });
  }

  /** Solves start + share · d = a + s · u + t · v by Cramer's rule. */
  private cross(triangle: number, start: Vector, dx: number, dy: number, dz: number): Crossing | undefined {
    const { vertices, triangles } = this.geometry;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const ux = vertices[b] - vertices[a];
    const uy = vertices[b + 1] - vertices[a + 1];
    const uz = vertices[b + 2] - vertices[a + 2];
    const vx = vertices[c] - vertices[a];
    const vy = vertices[c + 1] - vertices[a + 1];
    const vz = vertices[c + 2] - vertices[a + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const along = nx * dx + ny * dy + nz * dz;
    const wx = vertices[a] - start[0];
    const wy = vertices[a + 1] - start[1];
    const wz = vertices[a + 2] - start[2];
    const share = (nx * wx + ny * wy + nz * wz) / along;
    if (!(share >= 0 && share <= 1)) return undefined;
    const ex = dy * wz - dz * wy;
    const ey = dz * wx - dx * wz;
    const ez = dx * wy - dy * wx;
    const s = -(vx * ex + vy * ey + vz * ez) / along;
    const t = (ux * ex + uy * ey + uz * ez) / along;
    const isInside = s >= -EDGE_SLACK && t >= -EDGE_SLACK && s + t <= 1 + EDGE_SLACK;
    return isInside ? { share, isFromBehind: along > 0 } : undefined;
  }
}
