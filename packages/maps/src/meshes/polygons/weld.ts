import { getOrInsert } from "@populace/content";
import { WELD } from "./faces.js";

const CELL = 37 * WELD;
const cellOf = (value: number): number => Math.floor(value / CELL + 0.5);

/** Gives points that all but coincide one index, which is that of the first. */
export class Welder {
  readonly points: number[] = [];
  private readonly cells = new Map<number, number[]>();

  add(x: number, y: number, z: number): number {
    const { points } = this;
    for (let column = cellOf(x - WELD); column <= cellOf(x + WELD); column++) {
      for (let row = cellOf(y - WELD); row <= cellOf(y + WELD); row++) {
        for (const vertex of this.cells.get(keyOf(column, row)) ?? []) {
          const [dx, dy, dz] = [points[3 * vertex] - x, points[3 * vertex + 1] - y, points[3 * vertex + 2] - z];
          if (dx * dx + dy * dy + dz * dz <= WELD * WELD) return vertex;
        }
      }
    }
    const vertex = points.push(x, y, z) / 3 - 1;
    getOrInsert(this.cells, keyOf(cellOf(x), cellOf(y)), () => []).push(vertex);
    return vertex;
  }
}

/** Cells that share a key share a list, which does no harm. */
function keyOf(column: number, row: number): number {
  return (Math.imul(column, 73_856_093) ^ Math.imul(row, 19_349_663)) >> 1;
}
