import type { Entity } from "./handle.js";

/**
 * The latest entities to have been touched, so that a watcher need not look at all the others. Each watcher keeps the
 * `count` that it has read up to. It is no part of the run's state.
 */
export class TouchLog {
  /** Touches so far. */
  count = 0;
  private readonly ring: Int32Array;
  private next = 0;

  /** It keeps so many touches. */
  constructor(length: number) {
    this.ring = new Int32Array(length);
  }

  add(entity: Entity): void {
    this.ring[this.next] = entity;
    this.next = this.next + 1 === this.ring.length ? 0 : this.next + 1;
    this.count++;
  }

  /** Those touched since the log had that count, with repeats; or undefined if it no longer has them all. Read it at once. */
  since(count: number): Int32Array | undefined {
    const { ring, next } = this;
    const length = this.count - count;
    if (length <= next) return ring.subarray(next - length, next);
    if (length > ring.length) return undefined;
    const entities = new Int32Array(length);
    entities.set(ring.subarray(next - length));
    entities.set(ring.subarray(0, next), length - next);
    return entities;
  }
}
