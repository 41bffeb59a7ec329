import { getOrInsert } from "@populace/content";
import { clamp, type MeshData } from "@populace/core";
import { BoxGrid, boxesOf } from "../box-grid.js";
import { magnitude, type Vector } from "../geometry.js";
import { after, heightIn, trianglesOf } from "../polygons/faces.js";

/** A point on a polygon. */
export interface Spot {
  readonly polygon: number;
  readonly at: Vector;
}

export function distance(a: Vector, b: Vector): number {
  return magnitude([b[0] - a[0], b[1] - a[1], b[2] - a[2]]);
}

/** Where a mesh has floor, and roughly how far it is from one spot to another, by the links that it has so far. */
export class Walks {
  /** By polygon: its corners. */
  readonly rings: readonly (readonly Vector[])[];
  private readonly triangles: readonly ArrayLike<number>[];
  private readonly grid: BoxGrid;
  private readonly links = new Map<number, { readonly from: Spot; readonly to: Spot }[]>();

  constructor(private readonly mesh: MeshData) {
    const { vertices, firstCorner, corners, wholes, firstDetail, detail } = mesh;
    const points = [...vertices];
    const cornersOf = (polygon: number): number[] => [
      ...corners.subarray(firstCorner[polygon], firstCorner[polygon + 1]),
    ];
    this.rings = Array.from({ length: firstCorner.length - 1 }, (_, polygon) =>
      cornersOf(polygon).map((vertex): Vector => [points[3 * vertex], points[3 * vertex + 1], points[3 * vertex + 2]]),
    );
    this.triangles = this.rings.map((_, polygon) => {
      const own = detail.subarray(9 * firstDetail[wholes[polygon]], 9 * firstDetail[wholes[polygon] + 1]);
      return own.length > 0 ? own : trianglesOf(points, { corners: cornersOf(polygon) });
    });
    this.grid = new BoxGrid(boxesOf(vertices, this.rings.length, cornersOf));
  }

  floorsAt(x: number, y: number): Spot[] {
    const isInside = (ring: readonly Vector[]): boolean =>
      ring.every(
        (a, index) => (after(ring, index)[0] - a[0]) * (y - a[1]) >= (after(ring, index)[1] - a[1]) * (x - a[0]),
      );
    return this.grid
      .touching(x, y, x, y)
      .filter((polygon) => isInside(this.rings[polygon]))
      .map((polygon) => ({ polygon, at: [x, y, heightIn(this.triangles[polygon], x, y)] }));
  }

  addLink(from: Spot, to: Spot): void {
    getOrInsert(this.links, from.polygon, () => []).push({ from, to });
  }

  /** Each edge is crossed at its nearest point, so a way may be missed, but none is invented. */
  isWithin(start: Spot, goal: Spot, limit: number): boolean {
    const { firstCorner, neighbours } = this.mesh;
    const open = [{ ...start, walked: 0 }];
    const least = new Map<number | Spot, number>();
    function reach(by: number | Spot, { polygon, at }: Spot, walked: number): void {
      if (walked + distance(at, goal.at) > limit || walked >= (least.get(by) ?? Infinity) - 0.01) return;
      least.set(by, walked);
      open.push({ polygon, at, walked });
    }
    for (const { polygon, at, walked } of open) {
      if (polygon === goal.polygon) return true;
      const ring = this.rings[polygon];
      for (const [index, corner] of ring.entries()) {
        const edge = firstCorner[polygon] + index;
        if (neighbours[edge] < 0) continue;
        const next = nearestOn(corner, after(ring, index), at);
        reach(edge, { polygon: neighbours[edge], at: next }, walked + distance(at, next));
      }
      for (const { from, to } of this.links.get(polygon) ?? [])
        reach(to, to, walked + distance(at, from.at) + distance(from.at, to.at));
    }
    return false;
  }
}

function nearestOn(a: Vector, b: Vector, [x, y]: Vector): Vector {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy), 0, 1);
  return [a[0] + share * dx, a[1] + share * dy, a[2] + share * (b[2] - a[2])];
}
