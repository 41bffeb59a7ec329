import { sharedArray } from "../jobs.js";

/**
 * Points sorted by square cell, so that neighbours lie together in memory. The cells wrap round, so a world of any
 * extent fits. It is plain data, which workers can search too. Every search for what is near goes through this.
 */
export interface SpatialHash {
  readonly cellsPerMetre: number;
  /** By cell: its first slot. One more entry closes the last cell. */
  readonly cellStart: Int32Array;
  /** Its one entry is the base 2 logarithm of the number of cells along a side, or 0 before the first sort. */
  readonly sideBits: Int32Array;
  /** These three are by slot, which is the position in sorted order. A slot whose x is NaN is never found. */
  readonly item: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** By item. */
  readonly slotOf: Int32Array;
}

/** Reused from search to search: a fraction passed as an argument is boxed, and one stored in a field is not. */
export class Circle {
  x = 0.5;
  y = 0.5;
  range = 0.5;
}

/** For items numbered below `items`. */
export function createHash(cellMetres: number, mostSideBits: number, items: number, slots = items): SpatialHash {
  return {
    cellsPerMetre: 1 / cellMetres,
    cellStart: sharedArray(Int32Array, (1 << (2 * mostSideBits)) + 1),
    sideBits: sharedArray(Int32Array, 1),
    item: sharedArray(Int32Array, slots),
    x: sharedArray(Float64Array, slots),
    y: sharedArray(Float64Array, slots),
    slotOf: sharedArray(Int32Array, items),
  };
}

/** A counting sort into the slots from `firstSlot` on. `x` and `y` are by item. Within a cell the items keep their order. */
export function sortByCell(
  hash: SpatialHash,
  items: Int32Array,
  { x, y }: { readonly x: Float64Array; readonly y: Float64Array },
  sideBits: number,
  firstSlot = 0,
): void {
  const { cellsPerMetre, cellStart, slotOf, item: itemIn, x: sortedX, y: sortedY } = hash;
  const cells = 1 << (2 * sideBits);
  const mask = (1 << sideBits) - 1;
  hash.sideBits[0] = sideBits;
  cellStart.fill(0, 0, cells + 1);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    const row = Math.floor(y[item] * cellsPerMetre) & mask;
    const cell = (row << sideBits) | (Math.floor(x[item] * cellsPerMetre) & mask);
    slotOf[item] = cell;
    cellStart[cell]++;
  }
  for (let cell = 0, total = firstSlot | 0; cell <= cells; cell++) {
    total = (total + cellStart[cell]) | 0;
    cellStart[cell] = total;
  }
  // Filling each cell from its end, last item first, keeps the order and leaves `cellStart` at the cell's start.
  for (let i = items.length - 1; i >= 0; i--) {
    const item = items[i];
    const slot = --cellStart[slotOf[item]];
    slotOf[item] = slot;
    itemIn[slot] = item;
    sortedX[slot] = x[item];
    sortedY[slot] = y[item];
  }
}

/** Adds the slots within a circle to the `already` that are in `found`, and returns how many there then are. */
export function findSlots(hash: SpatialHash, circle: Circle, found: Int32Array, already = 0): number {
  const sideBits = hash.sideBits[0];
  if (sideBits === 0) return already;
  const { x: centreX, y: centreY, range } = circle;
  const { cellsPerMetre, cellStart, x, y } = hash;
  const side = 1 << sideBits;
  const reach = Math.min(range * cellsPerMetre, side);
  const left = Math.floor(centreX * cellsPerMetre - reach) | 0;
  const top = Math.floor(centreY * cellsPerMetre - reach) | 0;
  const columns = Math.min(side, (Math.floor(centreX * cellsPerMetre + reach) | 0) - left + 1);
  const rows = Math.min(side, (Math.floor(centreY * cellsPerMetre + reach) | 0) - top + 1);
  const rangeSquared = range * range;
  let count = already;
  // A row's cells are one run of slots, or two where the table wraps.
  for (let first = left & (side - 1), rest = columns; rest > 0; first = 0) {
    const span = Math.min(rest, side - first);
    rest -= span;
    for (let row = 0; row < rows; row++) {
      const cell = (((top + row) & (side - 1)) << sideBits) + first;
      for (let slot = cellStart[cell], end = cellStart[cell + span]; slot < end; slot++) {
        const dx = x[slot] - centreX;
        const dy = y[slot] - centreY;
        found[count] = slot;
        count += +(dx * dx + dy * dy <= rangeSquared);
      }
    }
  }
  return count;
}

/** A spatial hash that grows to fit, for points other than those of `SpatialIndex`, such as sounds or one faction. */
export class PointSet {
  hash: SpatialHash;
  /** The slots that the last `near` found. */
  found: Int32Array = new Int32Array(1);
  private readonly circle = new Circle();
  /** Scratch for `fillWith` and `fillFirst`. */
  private indexes = new Int32Array(0);
  private columns = { x: new Float64Array(0), y: new Float64Array(0) };

  constructor(
    private readonly cellMetres = 32,
    private readonly sideBits = 5,
  ) {
    this.hash = createHash(cellMetres, sideBits, 0);
  }

  fill(items: Int32Array, columns: { readonly x: Float64Array; readonly y: Float64Array }): void {
    if (items.length > this.hash.item.length || columns.x.length > this.hash.slotOf.length) {
      const slots = 2 * items.length;
      this.hash = createHash(this.cellMetres, this.sideBits, Math.max(slots, columns.x.length), slots);
      this.found = new Int32Array(slots + 1);
    }
    sortByCell(this.hash, items, columns, this.sideBits);
  }

  /** Each item is then an index into `points`. */
  fillWith(points: readonly { readonly x: number; readonly y: number }[]): void {
    const { length } = points;
    if (length > this.columns.x.length)
      this.columns = { x: new Float64Array(2 * length), y: new Float64Array(2 * length) };
    const { x, y } = this.columns;
    for (let i = 0; i < length; i++) {
      x[i] = points[i].x;
      y[i] = points[i].y;
    }
    this.fillFirst(length, this.columns);
  }

  /** With the items from 0 up to `count`. */
  fillFirst(count: number, columns: { readonly x: Float64Array; readonly y: Float64Array }): void {
    if (count > this.indexes.length) this.indexes = Int32Array.from({ length: 2 * count }, (_, index) => index);
    this.fill(this.indexes.subarray(0, count), columns);
  }

  /** The items within range of a point, in no useful order. The array is good until the next search. */
  itemsNear(x: number, y: number, range: number): Int32Array {
    const items = this.found.subarray(0, this.near(x, y, range));
    for (let i = 0; i < items.length; i++) items[i] = this.hash.item[items[i]];
    return items;
  }

  /** Fills `found` with the slots within range of a point, and returns how many there are. */
  near(x: number, y: number, range: number): number {
    const { circle } = this;
    circle.x = x;
    circle.y = y;
    circle.range = range;
    return findSlots(this.hash, circle, this.found);
  }
}
