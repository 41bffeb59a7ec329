import { progress } from "./report.js";

/** A contestant's share of each round. */
export class Turn<Result> {
  readonly results: Result[] = [];

  constructor(private readonly play: () => Promise<Result>) {}

  async take(): Promise<void> {
    this.results.push(await this.play());
  }
}

/** One contestant runs at a time, and each round has them all, so that a busy spell of the machine slows all alike. */
export async function interleave(
  title: string,
  rounds: number,
  turns: readonly (Turn<unknown> | undefined)[],
): Promise<void> {
  for (let round = 1; round <= rounds; round++) {
    progress(`${title}: round ${round} of ${rounds}`);
    for (const turn of turns) await turn?.take();
  }
}

/** Repeats some work for at least so long. `work` returns how many items it did, and this how many in a second. */
export function ratePerSecond(leastMs: number, work: () => number): number {
  const start = performance.now();
  let items = 0;
  let elapsedMs: number;
  do {
    items += work();
    elapsedMs = performance.now() - start;
  } while (elapsedMs < leastMs);
  return (items / elapsedMs) * 1000;
}
