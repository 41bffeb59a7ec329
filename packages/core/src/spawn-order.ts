import type { Entity } from "./handle.js";

/** The living entities in the order of their spawning. The removed are swept out only when the list is next read. */
export class SpawnOrder {
  private readonly ids: Int32Array;
  /** The serial that each entry had, by which a reused id is told from the entity that it replaced. */
  private readonly serials: Float64Array;
  private count = 0;
  private hasGaps = false;
  private view: Int32Array;

  constructor(private readonly serial: Float64Array) {
    this.ids = new Int32Array(serial.length);
    this.serials = new Float64Array(serial.length);
    this.view = this.ids.subarray(0, 0);
  }

  append(entity: Entity): void {
    if (this.count === this.ids.length) this.sweep();
    this.ids[this.count] = entity;
    this.serials[this.count++] = this.serial[entity];
  }

  noteRemoval(): void {
    this.hasGaps = true;
  }

  entities(): Int32Array {
    if (this.hasGaps) this.sweep();
    if (this.view.length !== this.count) this.view = this.ids.subarray(0, this.count);
    return this.view;
  }

  private sweep(): void {
    const { ids, serials, serial, count } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (serial[ids[i]] !== serials[i]) continue;
      ids[kept] = ids[i];
      serials[kept++] = serials[i];
    }
    this.count = kept;
    this.hasGaps = false;
  }
}
