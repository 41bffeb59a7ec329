import type { MigrationCodec } from "@populace/content";
import { Component, clamp, type Entity, type StoreClass } from "@populace/core";
import { amountCodec } from "../migration-codecs.js";

/** An amount that fills or drains at a steady rate. It is kept as its level at one tick, so no system has to update it. */
export abstract class Gauge extends Component {
  readonly capacity: Float64Array = this.floats("capacity");
  /** The change in a second. */
  readonly rate: Float64Array = this.floats("rate");
  private readonly lastLevel = this.floats("lastLevel");
  private readonly setAt = this.integers("setAt");

  install(entity: Entity, capacity: number, level: number, rate = 0): void {
    this.add(entity);
    this.capacity[entity] = capacity;
    this.rate[entity] = rate;
    this.setLevel(entity, level);
  }

  level(entity: Entity): number {
    const elapsed = (this.world.tick - this.setAt[entity]) / this.world.tickRate;
    return clamp(this.lastLevel[entity] + this.rate[entity] * elapsed, 0, this.capacity[entity]);
  }

  setLevel(entity: Entity, level: number): void {
    this.lastLevel[entity] = clamp(level, 0, this.capacity[entity]);
    this.setAt[entity] = this.world.tick;
  }
}

export function levelCodec(name: string, gauge: StoreClass<Gauge>): MigrationCodec {
  return amountCodec(
    name,
    gauge,
    (store, entity) => store.level(entity),
    (store, entity, level) => store.setLevel(entity, level),
  );
}
