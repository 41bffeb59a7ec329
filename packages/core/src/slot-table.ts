const CELL_METRES = 2;
const LEAST_SIDE_BITS = 4;
const MOST_SIDE_BITS = 10;

/** Points sorted by cell. The cells wrap round, so a world of any extent fits. */
export interface Tier {
  /** By cell: its first slot. One more entry closes the last cell. */
  readonly cellStart: Int32Array;
  /** Its one entry is the base 2 logarithm of the number of cells along a side, or 0 while the tier is empty. */
  readonly sideBits: Int32Array;
}

/** The part of the spatial index that a search reads: plain data over shared memory, so that workers can search too. */
export interface SlotTable {
  /** By slot, the place in sorted order. NaN in a slot that has been given up. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly awake: Tier;
  readonly dormant: Tier;
}

/** Reused from search to search: a fraction passed as an argument is boxed, and one stored in a field is not. */
export class Circle {
  x = 0.5;
  y = 0.5;
  range = 0.5;
}

export function sideBitsFor(count: number): number {
  let bits = LEAST_SIDE_BITS;
  while (bits < MOST_SIDE_BITS && 1 << (2 * bits) < 2 * count) bits++;
  return bits;
}

export function cellOf(x: number, y: number, sideBits: number): number {
  const mask = (1 << sideBits) - 1;
  return ((Math.floor(y / CELL_METRES) & mask) << sideBits) | (Math.floor(x / CELL_METRES) & mask);
}

/** Fills `found` with the slots within a circle, and returns how many there are. */
export function findSlots(table: SlotTable, circle: Circle, found: Int32Array): number {
  const count = scan(table, table.awake, circle, found, 0);
  return table.dormant.sideBits[0] === 0 ? count : scan(table, table.dormant, circle, found, count);
}

function scan({ x, y }: SlotTable, tier: Tier, circle: Circle, found: Int32Array, already: number): number {
  const { x: centreX, y: centreY, range } = circle;
  const { cellStart } = tier;
  const sideBits = tier.sideBits[0];
  const side = 1 << sideBits;
  const reach = Math.min(range, side * CELL_METRES);
  const left = Math.floor((centreX - reach) / CELL_METRES) | 0;
  const top = Math.floor((centreY - reach) / CELL_METRES) | 0;
  const columns = Math.min(side, (Math.floor((centreX + reach) / CELL_METRES) | 0) - left + 1);
  const rows = Math.min(side, (Math.floor((centreY + reach) / CELL_METRES) | 0) - top + 1);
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
