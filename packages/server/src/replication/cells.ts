import type { Area } from "@populace/protocol";

const CELLS_PER_METRE = 1 / 8;
/** The table wraps around, so it needs no bounds: places a kilometre apart only share a cell. */
const SIDE = 128;
const WRAP = SIDE - 1;

const cellOf = (metres: number): number => Math.floor(metres * CELLS_PER_METRE);

/** The first cell and the number of cells that a stretch of one axis touches. */
function spanOf(start: number, length: number): [number, number] {
  const count = cellOf(start + length) - cellOf(start) + 1;
  return count < SIDE ? [cellOf(start) & WRAP, count] : [0, SIDE];
}

/** A spatial hash for views. The simulation's own index is part of a run's state, which watching must not touch. */
export class Cells {
  /** By cell: where its entities start in `sorted`. */
  private readonly starts = new Int32Array(SIDE * SIDE + 1);
  private readonly cells: Int32Array;
  private readonly sorted: Int32Array;
  private readonly found: Int32Array;

  constructor(capacity: number) {
    this.cells = new Int32Array(capacity);
    this.sorted = new Int32Array(capacity);
    this.found = new Int32Array(capacity);
  }

  sort(members: Int32Array, x: Float64Array, y: Float64Array): void {
    const { starts, cells, sorted } = this;
    starts.fill(0);
    for (let i = 0; i < members.length; i++) {
      cells[i] = (cellOf(y[members[i]]) & WRAP) * SIDE + (cellOf(x[members[i]]) & WRAP);
      starts[cells[i]]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = members.length - 1; i >= 0; i--) sorted[--starts[cells[i]]] = members[i];
  }

  /** Every entity in the area, and some just outside it. The array is reused. */
  near([left, top, width, height]: Area): Int32Array {
    const { starts, sorted, found } = this;
    const [firstColumn, columns] = spanOf(left, width);
    const [firstRow, rows] = spanOf(top, height);
    let count = 0;
    for (let row = firstRow; row < firstRow + rows; row++) {
      for (let column = firstColumn; column < firstColumn + columns; column++) {
        const cell = (row & WRAP) * SIDE + (column & WRAP);
        for (let i = starts[cell]; i < starts[cell + 1]; i++) found[count++] = sorted[i];
      }
    }
    return found.subarray(0, count);
  }
}
