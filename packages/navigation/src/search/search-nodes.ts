import type { GraphNode } from "../graph/graph.js";
import type { Link } from "../graph/links.js";
import type { Grid } from "../grid/grid.js";
import { doubled } from "./open-list.js";

const FIRST_CAPACITY = 1024;

/** The nodes that one search has reached, numbered in the order reached. Nothing needs clearing between searches. */
export class SearchNodes {
  count = 0;
  grid: Int32Array = new Int32Array(FIRST_CAPACITY);
  x: Int32Array = new Int32Array(FIRST_CAPACITY);
  y: Int32Array = new Int32Array(FIRST_CAPACITY);
  polygon: Int32Array = new Int32Array(FIRST_CAPACITY);
  cost: Float64Array = new Float64Array(FIRST_CAPACITY);
  parent: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** The direction of the last move into it, or `LINKED` plus the index of the link in `links`. */
  arrival: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** The directions, as bits, already tried from it. */
  tried: Int32Array = new Int32Array(FIRST_CAPACITY);
  readonly links: Link[] = [];

  /** By grid, then by cell: a node number, valid only if that node points back at the cell. */
  private readonly byCell: (Int32Array | undefined)[] = [];

  reset(): void {
    this.count = 0;
    if (this.links.length > 0) this.links.length = 0;
  }

  /** Frees the tables of grids that have gone. */
  keepOnly(grids: readonly (Grid | undefined)[]): void {
    for (let index = 0; index < this.byCell.length; index++) if (!grids[index]) this.byCell[index] = undefined;
  }

  tableFor(grid: Grid): Int32Array {
    const table = this.byCell[grid.index] ?? new Int32Array(grid.live.length);
    this.byCell[grid.index] = table;
    return table;
  }

  /** The first of a cell's nodes, which are made together and numbered in a row. */
  at(table: Int32Array, cell: number, grid: number, x: number, y: number, polygons: number): number {
    const known = table[cell];
    if (known < this.count && this.x[known] === x && this.y[known] === y && this.grid[known] === grid) {
      if (this.polygon[known] === 0) return known;
    }
    if (this.count + polygons > this.x.length) this.grow();
    table[cell] = this.count;
    for (let polygon = 0; polygon < polygons; polygon++) {
      const node = this.count++;
      this.grid[node] = grid;
      this.x[node] = x;
      this.y[node] = y;
      this.polygon[node] = polygon;
      this.cost[node] = Infinity;
      this.tried[node] = 0;
    }
    return table[cell];
  }

  nodeAt(node: number): GraphNode {
    return { grid: this.grid[node], x: this.x[node], y: this.y[node], polygon: this.polygon[node] };
  }

  private grow(): void {
    for (const column of ["grid", "x", "y", "polygon", "parent", "arrival", "tried"] as const) {
      this[column] = doubled(this[column]);
    }
    this.cost = doubled(this.cost);
  }
}
