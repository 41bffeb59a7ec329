import { Circle, findSlots } from "@populace/core";
import { type CrowdTables, Field, Flag, RECORD_WORDS } from "./records.js";

const MAX_NEIGHBOURS = 24;

/** The solid bodies around one body, on its own surface. In a crush, the nearest are kept. */
export class Neighbours {
  count = 0;
  /** Where each one's record starts. */
  readonly record: Int32Array = new Int32Array(MAX_NEIGHBOURS);
  /** From the body to each, and how far that is. */
  readonly dx: Float64Array = new Float64Array(MAX_NEIGHBOURS);
  readonly dy: Float64Array = new Float64Array(MAX_NEIGHBOURS);
  readonly distance: Float64Array = new Float64Array(MAX_NEIGHBOURS);
  private readonly found: Int32Array;
  /** Its range is set by whoever calls `gather`. */
  readonly circle: Circle = new Circle();

  constructor(private readonly tables: CrowdTables) {
    this.found = new Int32Array(tables.index.x.length);
  }

  gather(slot: number): void {
    const { index, dormant, floats, integers } = this.tables;
    const { x, y } = index;
    const { found, circle } = this;
    const surface = integers[slot * RECORD_WORDS + Field.Surface];
    const flags = integers[slot * RECORD_WORDS + Field.Flags];
    const ignored =
      (flags & Flag.PassesThrough ? Flag.LetsThrough : 0) | (flags & Flag.LetsThrough ? Flag.PassesThrough : 0);
    circle.x = x[slot];
    circle.y = y[slot];
    const candidates = findSlots(dormant, circle, found, findSlots(index, circle, found));
    let count = 0;
    for (let i = 0; i < candidates; i++) {
      const other = found[i];
      const record = other * RECORD_WORDS;
      if (other === slot || floats[record + Field.ContactRadius] === 0 || integers[record + Field.Surface] !== surface)
        continue;
      if (integers[record + Field.Flags] & ignored) continue;
      const dx = x[other] - x[slot];
      const dy = y[other] - y[slot];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const isFull = count === MAX_NEIGHBOURS;
      const at = isFull ? this.furthest() : count++;
      if (isFull && this.distance[at] <= distance) continue;
      this.record[at] = record;
      this.dx[at] = dx;
      this.dy[at] = dy;
      this.distance[at] = distance;
    }
    this.count = count;
  }

  private furthest(): number {
    const { distance } = this;
    let furthest = 0;
    for (let i = 1; i < MAX_NEIGHBOURS; i++) if (distance[i] > distance[furthest]) furthest = i;
    return furthest;
  }
}
