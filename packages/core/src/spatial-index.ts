import type { Entity } from "./handle.js";
import { sharedArray } from "./jobs.js";
import { Transforms } from "./transforms.js";
import type { World } from "./world.js";

const CELL_METRES = 2;
const MAX_SIDE_BITS = 10;

/**
 * Every placed entity as of the start of the tick, sorted by cell so that neighbours lie together in memory. The
 * table wraps round, so a world of any extent fits. Its size depends on the population alone, and each cell is in
 * serial order: the order of results is therefore part of the repeatable state.
 */
export class SpatialIndex {
  /** These three are by slot, the place in sorted order. */
  readonly entity: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** By entity. */
  readonly slotOf: Int32Array;
  /** The slots that the last `near` found. */
  readonly found: Int32Array;
  count = 0;

  private readonly transforms: Transforms;
  private sideBits = 0;
  /** By cell: its first slot. One more entry closes the last cell. */
  private cellStart = new Int32Array(2);

  constructor(world: World) {
    const size = world.capacity + 1;
    this.transforms = world.use(Transforms);
    this.entity = sharedArray(Int32Array, size);
    this.x = sharedArray(Float64Array, size);
    this.y = sharedArray(Float64Array, size);
    this.slotOf = new Int32Array(size);
    this.found = new Int32Array(size);
  }

  rebuild(): void {
    const members = this.transforms.members();
    const { x, y } = this.transforms;
    this.resize(members.length);
    const { cellStart, sideBits, slotOf } = this;
    const mask = (1 << sideBits) - 1;
    for (let i = 0; i < members.length; i++) {
      const entity: Entity = members[i];
      const cell =
        ((Math.floor(y[entity] / CELL_METRES) & mask) << sideBits) | (Math.floor(x[entity] / CELL_METRES) & mask);
      slotOf[entity] = cell;
      cellStart[cell]++;
    }
    for (let cell = 0, total = 0; cell < cellStart.length; cell++) {
      total += cellStart[cell];
      cellStart[cell] = total;
    }
    // Filling each cell from its end, last serial first, leaves it in serial order and `cellStart` at its start.
    for (let i = members.length - 1; i >= 0; i--) {
      const entity = members[i];
      const slot = --cellStart[slotOf[entity]];
      slotOf[entity] = slot;
      this.entity[slot] = entity;
      this.x[slot] = x[entity];
      this.y[slot] = y[entity];
    }
  }

  /** Fills `found` with the slots within `range` of a point, and returns how many there are. */
  near(centreX: number, centreY: number, range: number): number {
    const { cellStart, sideBits, x, y, found } = this;
    const side = 1 << sideBits;
    const reach = Math.min(range, side * CELL_METRES);
    const left = Math.floor((centreX - reach) / CELL_METRES);
    const top = Math.floor((centreY - reach) / CELL_METRES);
    const columns = Math.min(side, Math.floor((centreX + reach) / CELL_METRES) - left + 1);
    const rows = Math.min(side, Math.floor((centreY + reach) / CELL_METRES) - top + 1);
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

  private resize(count: number): void {
    let bits = 4;
    while (bits < MAX_SIDE_BITS && 1 << (2 * bits) < 2 * count) bits++;
    if (bits === this.sideBits) this.cellStart.fill(0);
    else this.cellStart = new Int32Array((1 << (2 * bits)) + 1);
    this.sideBits = bits;
    this.count = count;
  }
}
