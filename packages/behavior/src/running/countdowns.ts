import type { Key } from "@populace/content";
import { type Entity, Store } from "@populace/core";
import { Blackboards } from "../blackboard/blackboards.js";

/** A wait with no more than this left is over. It allows for the rounding of many small steps. */
export const NO_SECONDS = 1e-9;

/**
 * Counts down the seconds on the blackboards of NPCs that only wait, just as `Npc.countDown` would, so that their brains
 * need not be updated. It is a cache: once a countdown is dropped, the next update goes on from the same number.
 */
export class Countdowns extends Store {
  /** By entity: the tick up to which it has been counted, or 0 if it has no countdown. */
  readonly countedAt: Int32Array = new Int32Array(this.world.capacity + 1);
  private readonly keys = new Int32Array(this.world.capacity + 1);
  private readonly blackboards = this.writes(Blackboards);

  start(entity: Entity, key: Key): void {
    this.keys[entity] = key;
    this.countedAt[entity] = this.world.tick;
  }

  drop(entity: Entity): void {
    this.countedAt[entity] = 0;
  }

  /** Counts up to this tick. If that would end the wait, it changes nothing and returns false. */
  advance(entity: Entity): boolean {
    const { tick, dt } = this.world;
    const column = this.blackboards.column(this.keys[entity] as Key);
    if (!column.reduce(entity, (tick - this.countedAt[entity]) * dt, NO_SECONDS)) return false;
    this.countedAt[entity] = tick;
    return true;
  }
}
