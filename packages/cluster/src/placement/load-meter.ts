import type { WorldServer } from "@populace/server";

/** The weight of a reading halves in about this long. */
const HALF_LIFE_MS = 3000;

/** The share of one core that a world needs. Ticks that it had to drop count as if they had been run. */
export class LoadMeter {
  private last: Readonly<Record<"at" | "busyMs" | "ticks" | "dropped", number>> | undefined;

  constructor(public load: number) {}

  read({ metrics: { busyMs }, loop, simulation }: WorldServer): number {
    const { last } = this;
    const now = { at: performance.now(), busyMs, ticks: simulation.world.tick, dropped: loop.droppedTicks };
    this.last = now;
    if (!last || now.at <= last.at) return this.load;
    const [ms, ticks, dropped] = [now.at - last.at, now.ticks - last.ticks, now.dropped - last.dropped];
    const share = ((busyMs - last.busyMs) / ms) * (ticks > 0 ? 1 + dropped / ticks : 1);
    this.load += (share - this.load) * (1 - 0.5 ** (ms / HALF_LIFE_MS));
    return this.load;
  }
}
