import { sharedArray } from "../jobs.js";
import type { Entity } from "./handle.js";

/** Up to so many are taken out of the list one by one, which is quicker than copying it entry by entry. */
const FEW_CHANGES = 8;

/** A set of entities that can be listed in the order of their spawning. The list is brought up to date only when it is next read. */
export class SpawnOrder {
  /** By entity: 1 for a member. */
  readonly has: Uint8Array;
  count = 0;
  /** Counts additions and removals. */
  revision = 0;

  private list = new Int32Array(0);
  /** Those added or removed since the list was last read, and by entity a 1 for each of them. */
  private readonly changes: Entity[] = [];
  private readonly isChanged: Uint8Array;

  constructor(private readonly serial: Float64Array) {
    this.has = sharedArray(Uint8Array, serial.length);
    this.isChanged = new Uint8Array(serial.length);
  }

  /** The array is reused: it is good until the next call, and a loop that removes members must test `has`. */
  entities(): Int32Array {
    if (this.changes.length > 0) this.mend();
    return this.list;
  }

  /** Returns whether that was a change. */
  set(entity: Entity, isMember: 0 | 1): boolean {
    if (this.has[entity] === isMember) return false;
    this.has[entity] = isMember;
    this.count += 2 * isMember - 1;
    this.revision++;
    if (this.isChanged[entity] === 0) this.changes.push(entity);
    this.isChanged[entity] = 1;
    return true;
  }

  private mend(): void {
    const { list: old, changes, isChanged, has, serial, count } = this;
    const list = new Int32Array(old.buffer.byteLength >= count * 4 ? old.buffer : new ArrayBuffer(count * 8), 0, count);
    let kept = 0;
    if (changes.length > FEW_CHANGES || list.buffer !== old.buffer) {
      for (let i = 0; i < old.length; i++) if (isChanged[old[i]] === 0) list[kept++] = old[i];
    } else {
      kept = old.length;
      for (const entity of changes) {
        const at = old.indexOf(entity);
        if (at >= 0 && at < kept) old.copyWithin(at, at + 1, kept--);
      }
    }
    for (let i = 0; i < changes.length; i++) isChanged[changes[i]] = 0;
    const added = changes.filter((entity) => has[entity] === 1).sort((a, b) => serial[a] - serial[b]);
    // Merged from the back, so that no entry is overwritten before it has moved.
    for (let next = added.length - 1; next >= 0; next--) {
      let low = 0;
      for (let high = kept; low < high; ) {
        const middle = (low + high) >> 1;
        if (serial[list[middle]] < serial[added[next]]) low = middle + 1;
        else high = middle;
      }
      list.copyWithin(low + next + 1, low, kept);
      list[low + next] = added[next];
      kept = low;
    }
    changes.length = 0;
    this.list = list;
  }
}
