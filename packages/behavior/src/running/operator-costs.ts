import type { World } from "@populace/core";

/** Reading the clock costs as much as a simple operator, so one call in this many is timed. A prime does not resonate with any loop. */
const SAMPLE_EVERY = 61;

/** Estimates what each operator costs, planning and running together. The figures never feed back into the run. */
export class OperatorCosts {
  private readonly sampledMs = new Map<string, number>();
  private untilSample = 1;

  constructor(private readonly world: World) {}

  /** To be passed to `end` after the call. It is negative for a call that is not being timed. */
  begin(): number {
    if (--this.untilSample > 0) return -1;
    this.untilSample = SAMPLE_EVERY;
    return this.world.now();
  }

  end(operator: string, began: number): void {
    if (began >= 0) this.sampledMs.set(operator, (this.sampledMs.get(operator) ?? 0) + this.world.now() - began);
  }

  /** Milliseconds a tick since the world began, most expensive first. */
  perTick(): Record<string, number> {
    const costs = [...this.sampledMs].map(([name, ms]): [string, number] => [
      name,
      (ms * SAMPLE_EVERY) / Math.max(1, this.world.tick),
    ]);
    return Object.fromEntries(costs.sort((a, b) => b[1] - a[1]));
  }
}
