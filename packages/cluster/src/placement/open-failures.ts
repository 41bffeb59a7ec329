import type { Log } from "@populace/server";

/** The wait before a world is tried again doubles from the first to the longest, as each try holds up the node. */
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 60_000;
/** For this long after a failure, other nodes are preferred. */
const REMEMBERED_MS = 300_000;

interface Failure {
  readonly cause: string;
  readonly at: number;
  readonly retryMs: number;
}

/** The worlds that this node has lately failed to open, or knows that it cannot. */
export class OpenFailures {
  private readonly failures = new Map<string, Failure>();

  constructor(private readonly log: Log) {}

  get recent(): string[] {
    return this.younger(() => REMEMBERED_MS);
  }

  /** The worlds that it is too soon to try again. */
  get refused(): string[] {
    return this.younger(({ retryMs }) => retryMs);
  }

  /** A cause is logged once, until it changes or the world opens. */
  add(world: string, cause: string): void {
    const last = this.failures.get(world);
    const retryMs = last ? Math.min(2 * last.retryMs, LONGEST_RETRY_MS) : FIRST_RETRY_MS;
    this.failures.set(world, { cause, at: performance.now(), retryMs });
    if (cause === last?.cause) return;
    this.log({ level: "error", event: "worldFailed", message: `${world}: it cannot be run here: ${cause}`, world });
  }

  clear(world: string): void {
    this.failures.delete(world);
  }

  private younger(limitMs: (failure: Failure) => number): string[] {
    const now = performance.now();
    return [...this.failures].flatMap(([world, failure]) => (now - failure.at < limitMs(failure) ? world : []));
  }
}
