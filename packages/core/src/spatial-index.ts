import { sharedArray } from "./jobs.js";
import { Transforms } from "./transforms.js";
import type { World } from "./world.js";

const CELL_METRES = 2;
const LEAST_SIDE_BITS = 4;
const MOST_SIDE_BITS = 10;

/** The part of the index that a search reads: plain data over shared memory, so that workers can search it too. */
export interface SlotTable {
  /** By slot, the place in sorted order. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** By cell: its first slot. One more entry closes the last cell. */
  readonly cellStart: Int32Array;
  /** Its one entry is the base 2 logarithm of the number of cells along a side. */
  readonly sideBits: Int32Array;
}

/** Reused from search to search: a fraction passed as an argument is boxed, and one stored in a field is not. */
export class Circle {
  x = 0.5;
  y = 0.5;
  range = 0.5;
}

/** Fills `found` with the slots within a circle, and returns how many there are. */
export function findSlots(table: SlotTable, circle: Circle, found: Int32Array): number {
  const { x: centreX, y: centreY, range } = circle;
  const { cellStart, x, y } = table;
  const sideBits = table.sideBits[0];
  const side = 1 << sideBits;
  const reach = Math.min(range, side * CELL_METRES);
  const left = Math.floor((centreX - reach) / CELL_METRES) | 0;
  const top = Math.floor((centreY - reach) / CELL_METRES) | 0;
  const columns = Math.min(side, (Math.floor((centreX + reach) / CELL_METRES) | 0) - left + 1);
  const rows = Math.min(side, (Math.floor((centreY + reach) / CELL_METRES) | 0) - top + 1);
  const rangeSquared = range * range;
  let count = 0;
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

function sideBitsFor(count: number): number {
  let bits = LEAST_SIDE_BITS;
  while (bits < MOST_SIDE_BITS && 1 << (2 * bits) < 2 * count) bits++;
  return bits;
}

/**
 * Every placed entity as of the start of the tick, sorted by cell so that neighbours lie together in memory. The
 * table wraps round, so a world of any extent fits. Its size depends on the population alone, and each cell is in
 * serial order: the order of results is therefore part of the repeatable state.
 */
export class SpatialIndex {
  readonly table: SlotTable;
  /** These three are by slot. */
  readonly entity: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** By entity. */
  readonly slotOf: Int32Array;
  /** The slots that the last `near` found. */
  readonly found: Int32Array;
  count = 0;

  private readonly transforms: Transforms;
  private readonly circle = new Circle();
  private builtFor = -1;

  constructor(world: World) {
    const size = world.capacity + 1;
    this.transforms = world.use(Transforms);
    this.entity = sharedArray(Int32Array, size);
    this.x = sharedArray(Float64Array, size);
    this.y = sharedArray(Float64Array, size);
    this.slotOf = sharedArray(Int32Array, size);
    this.found = new Int32Array(size);
    const cellStart = sharedArray(Int32Array, (1 << (2 * sideBitsFor(size))) + 1);
    this.table = { x: this.x, y: this.y, cellStart, sideBits: sharedArray(Int32Array, 1) };
  }

  /** Whether entities have come, gone or jumped since it was built. */
  get isOutOfDate(): boolean {
    return this.builtFor !== this.transforms.revision;
  }

  /** For when an entity has jumped. */
  invalidate(): void {
    this.builtFor = -1;
  }

  rebuild(): void {
    const members = this.transforms.members();
    const { x, y } = this.transforms;
    const { slotOf, entity: entityIn, x: sortedX, y: sortedY } = this;
    const { cellStart } = this.table;
    const sideBits = sideBitsFor(members.length);
    const cells = 1 << (2 * sideBits);
    const mask = (1 << sideBits) - 1;
    this.table.sideBits[0] = sideBits;
    this.count = members.length;
    this.builtFor = this.transforms.revision;
    cellStart.fill(0, 0, cells + 1);
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const cell =
        ((Math.floor(y[entity] / CELL_METRES) & mask) << sideBits) | (Math.floor(x[entity] / CELL_METRES) & mask);
      slotOf[entity] = cell;
      cellStart[cell]++;
    }
    for (let cell = 0, total = 0; cell <= cells; cell++) {
      total = (total + cellStart[cell]) | 0;
      cellStart[cell] = total;
    }
    // Filling each cell from its end, last serial first, leaves it in serial order and `cellStart` at its start.
    for (let i = members.length - 1; i >= 0; i--) {
      const entity = members[i];
      const slot = --cellStart[slotOf[entity]];
      slotOf[entity] = slot;
      entityIn[slot] = entity;
      sortedX[slot] = x[entity];
      sortedY[slot] = y[entity];
    }
  }

  /** Fills `found` with the slots within `range` of a point, and returns how many there are. */
  near(x: number, y: number, range: number): number {
    const { circle } = this;
    circle.x = x;
    circle.y = y;
    circle.range = range;
    return findSlots(this.table, circle, this.found);
  }
}
