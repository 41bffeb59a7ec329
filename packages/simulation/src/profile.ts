import type { StoreClasses, StoresOf, System, World } from "@populace/core";

/** `recent` follows about this many ticks. */
const RECENT_TICKS = 30;

/** Runs the systems and times them, on the world's clock. The times never feed back into the run. */
export class Profile {
  /** By system, in milliseconds: in the last tick, and on average of late. */
  readonly last: Float64Array;
  private readonly recent: Float64Array;
  /** By system: the stores that it reads and writes. */
  private stores: StoresOf<StoreClasses>[] = [];

  constructor(readonly systems: readonly System[]) {
    this.last = new Float64Array(systems.length);
    this.recent = new Float64Array(systems.length);
  }

  /** Gives each system its stores. */
  attach(world: World): void {
    this.stores = this.systems.map(({ reads, writes }) => world.stores.named({ ...reads, ...writes }));
  }

  run(world: World): void {
    const { systems, stores, last, recent } = this;
    for (let i = 0, before = world.now(); i < systems.length; i++) {
      systems[i].update(stores[i], world);
      const after = world.now();
      last[i] = after - before;
      recent[i] += (last[i] - recent[i]) / Math.min(world.tick, RECENT_TICKS);
      before = after;
    }
  }

  recentBySystem(): Record<string, number> {
    const entries = this.systems.map(({ name }, index) => [name, this.recent[index]]);
    return { total: this.recent.reduce((sum, ms) => sum + ms, 0), ...Object.fromEntries(entries) };
  }
}
