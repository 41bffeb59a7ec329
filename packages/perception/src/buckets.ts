const CELL_METRES = 32;
const SIDE = 32;

/** Points in coarse cells that wrap round, for searches too wide for the spatial index. Within a cell they keep their order. */
export class Buckets {
  /** These three are by slot. */
  x = new Float64Array(0);
  y = new Float64Array(0);
  item = new Int32Array(0);
  /** The slots that the last `near` found. */
  found = new Int32Array(0);
  private readonly cellStart = new Int32Array(SIDE * SIDE + 1);
  private count = 0;

  /** `x` and `y` are by item. */
  fill(items: readonly number[], x: ArrayLike<number>, y: ArrayLike<number>): void {
    const { cellStart } = this;
    this.count = items.length;
    if (items.length === 0) return;
    if (items.length > this.item.length) {
      [this.x, this.y] = [new Float64Array(2 * items.length), new Float64Array(2 * items.length)];
      [this.item, this.found] = [new Int32Array(2 * items.length), new Int32Array(2 * items.length + 1)];
    }
    cellStart.fill(0);
    for (let i = 0; i < items.length; i++) cellStart[cellOf(x[items[i]], y[items[i]])]++;
    for (let cell = 1; cell < cellStart.length; cell++) cellStart[cell] += cellStart[cell - 1];
    for (let i = items.length - 1; i >= 0; i--) {
      const item = items[i];
      const slot = --cellStart[cellOf(x[item], y[item])];
      this.item[slot] = item;
      this.x[slot] = x[item];
      this.y[slot] = y[item];
    }
  }

  /** Fills `found` with the slots within range of a point, and returns how many there are. */
  near(centreX: number, centreY: number, range: number): number {
    if (this.count === 0) return 0;
    const { x, y, found, cellStart } = this;
    const left = Math.floor((centreX - range) / CELL_METRES);
    const top = Math.floor((centreY - range) / CELL_METRES);
    const columns = Math.min(SIDE, Math.floor((centreX + range) / CELL_METRES) - left + 1);
    const rows = Math.min(SIDE, Math.floor((centreY + range) / CELL_METRES) - top + 1);
    const rangeSquared = range * range;
    let count = 0;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const cell = ((top + row) & (SIDE - 1)) * SIDE + ((left + column) & (SIDE - 1));
        for (let slot = cellStart[cell], end = cellStart[cell + 1]; slot < end; slot++) {
          const dx = x[slot] - centreX;
          const dy = y[slot] - centreY;
          found[count] = slot;
          count += +(dx * dx + dy * dy <= rangeSquared);
        }
      }
    }
    return count;
  }
}

function cellOf(x: number, y: number): number {
  return (Math.floor(y / CELL_METRES) & (SIDE - 1)) * SIDE + (Math.floor(x / CELL_METRES) & (SIDE - 1));
}
