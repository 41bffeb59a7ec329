import { length, type Overlaps, type Place, PointSet } from "@populace/core";
import type { Fact } from "./facts.js";

/** So few facts are quicker to look through than to sort. */
const FEW = 64;
/** A fact may move this far and still be found where it was sorted, since searches then reach that much further. */
const SLACK_METRES = 3;
const CELL_METRES = 16;
const SIDE_BITS = 6;

/**
 * Facts by place. Every list is in the order of ids, so that nothing depends on the order of learning. A search reads
 * copies of the facts' ids and positions, in rows, and fetches no fact from memory.
 */
export class FactIndex {
  /** By row. A fact that is removed leaves a gap, whose x is NaN, until the next sort. */
  private readonly rows: (Fact | undefined)[] = [];
  private readonly rowById = new Map<number, number>();
  private ids: Float64Array = new Float64Array(0);
  private x: Float64Array = new Float64Array(0);
  private y: Float64Array = new Float64Array(0);
  /** The rows that have been sorted, which are the first `sorted`. The others are looked through one by one. */
  private points: PointSet | undefined;
  private sorted = 0;
  /** 0 until a sorted fact moves. */
  private slack = 0;
  private readonly found: number[] = [];
  private ordered: readonly Fact[] | undefined;

  constructor(private readonly overlaps: Overlaps) {}

  get size(): number {
    return this.rowById.size;
  }

  get all(): readonly Fact[] {
    this.ordered ??= this.rows.filter((fact) => fact !== undefined).sort((a, b) => a.id - b.id);
    return this.ordered;
  }

  add(fact: Fact): void {
    this.ordered = undefined;
    this.append(fact);
  }

  remove(fact: Fact): void {
    this.ordered = undefined;
    this.vacate(this.rowById.get(fact.id) as number);
    this.rowById.delete(fact.id);
  }

  move(fact: Fact, { surface, x, y, z }: Place): void {
    if (fact.x === x && fact.y === y && fact.z === z && fact.surface === surface) return;
    fact.surface = surface;
    fact.x = x;
    fact.y = y;
    fact.z = z;
    const row = this.rowById.get(fact.id) as number;
    this.x[row] = x;
    this.y[row] = y;
    if (!this.points || row >= this.sorted) return;
    const { hash } = this.points;
    const slot = hash.slotOf[row];
    this.slack = SLACK_METRES;
    if (length(hash.x[slot] - x, hash.y[slot] - y) < SLACK_METRES) return;
    this.vacate(row);
    this.append(fact);
  }

  /** It leaves out surfaces that overlap the place's. */
  near({ surface, x, y, z }: Place, range: number): Fact[] {
    if (this.rows.length - this.sorted > FEW) this.sort();
    const { points, rows, found, overlaps, x: xs, y: ys } = this;
    const square = range * range;
    const candidates = points && this.sorted > 0 ? points.near(x, y, range + this.slack) : 0;
    let count = 0;
    for (let i = 0; points && i < candidates; i++) {
      const row = points.hash.item[points.found[i]];
      if ((xs[row] - x) * (xs[row] - x) + (ys[row] - y) * (ys[row] - y) <= square) this.insert(row, count++);
    }
    for (let row = this.sorted; row < rows.length; row++)
      if ((xs[row] - x) * (xs[row] - x) + (ys[row] - y) * (ys[row] - y) <= square) this.insert(row, count++);
    const facts = new Array<Fact>(count);
    for (let i = 0; i < count; i++) facts[i] = rows[found[i]] as Fact;
    if (overlaps.count === 0 && !overlaps.hasHeights) return facts;
    return facts.filter((fact) => Math.abs(fact.z - z) <= range && !overlaps.separates(surface, fact.surface));
  }

  /** Puts a row among the first `count` that have been found, by its id. */
  private insert(row: number, count: number): void {
    const { found, ids } = this;
    let at = count;
    for (; at > 0 && ids[found[at - 1]] > ids[row]; at--) found[at] = found[at - 1];
    found[at] = row;
  }

  private append(fact: Fact): void {
    if (this.rows.length === this.ids.length) this.makeRoom();
    const row = this.rows.push(fact) - 1;
    this.rowById.set(fact.id, row);
    this.ids[row] = fact.id;
    this.x[row] = fact.x;
    this.y[row] = fact.y;
  }

  private vacate(row: number): void {
    this.rows[row] = undefined;
    this.x[row] = Number.NaN;
  }

  private makeRoom(): void {
    this.closeGaps();
    const room = 2 * this.rows.length + 4;
    if (room <= this.ids.length) return;
    [this.ids, this.x, this.y] = [this.ids, this.x, this.y].map((old) => {
      const grown = new Float64Array(room);
      grown.set(old);
      return grown;
    });
  }

  /** Fills each gap with the last row, so that few rows change their numbers. It leaves them all unsorted. */
  private closeGaps(): void {
    const { rows, ids, x, y } = this;
    for (let row = rows.length - 1; row >= 0; row--) {
      if (rows[row] !== undefined) continue;
      const last = rows.pop();
      if (!last) continue;
      rows[row] = last;
      ids[row] = ids[rows.length];
      x[row] = x[rows.length];
      y[row] = y[rows.length];
      this.rowById.set(ids[row], row);
    }
    this.sorted = 0;
    this.slack = 0;
  }

  private sort(): void {
    this.closeGaps();
    if (this.rows.length <= FEW) return;
    this.points ??= new PointSet(CELL_METRES, SIDE_BITS);
    this.sorted = this.rows.length;
    this.points.fillFirst(this.sorted, { x: this.x, y: this.y });
  }
}
