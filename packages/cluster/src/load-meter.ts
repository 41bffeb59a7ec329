/** The weight of a reading halves in about this long. */
const HALF_LIFE_MS = 3000;

interface Totals {
  readonly busyMs: number;
  readonly ticks: number;
  readonly droppedTicks: number;
}

/** The share of one core that a world needs. Ticks that it had to drop count as if they had been run. */
export class LoadMeter {
  private last: (Totals & { readonly at: number }) | undefined;

  constructor(public load: number) {}

  read(totals: Totals): void {
    const { last } = this;
    const at = performance.now();
    this.last = { ...totals, at };
    if (!last || at <= last.at) return;
    const [ticks, dropped] = [totals.ticks - last.ticks, totals.droppedTicks - last.droppedTicks];
    const share = ((totals.busyMs - last.busyMs) / (at - last.at)) * (ticks > 0 ? 1 + dropped / ticks : 1);
    this.load += (share - this.load) * (1 - 0.5 ** ((at - last.at) / HALF_LIFE_MS));
  }
}
