import { schedule } from "../clock/time-slicing.js";
import { TokenBucket } from "./token-bucket.js";

/** One client's work. It must not throw, should stop at the deadline, and requests another turn if it has more to do. */
export type Turn = (deadline: number) => void;

/** The longest that the queue runs before the tick and the sockets get the thread back. */
const SLICE_MS = 4;
const BURST_MS = 100;

/** A round-robin queue for work that clients ask for, limited to a share of the server's time. */
export class RoundRobin {
  private readonly waiting = new Set<Turn>();
  private readonly time: TokenBucket;
  private cancelSlice: (() => void) | undefined;
  private closed = false;

  /** `share` is from 0 to 1. It applies only while the clock runs. */
  constructor(
    share: number,
    private readonly isPaused: () => boolean,
  ) {
    this.time = new TokenBucket(1000 * share, BURST_MS);
  }

  /** A turn that is already queued keeps its place. */
  request(turn: Turn): void {
    if (this.closed) return;
    this.waiting.add(turn);
    this.cancelSlice ??= schedule(this.time.waitMs, () => this.runSlice());
  }

  close(): void {
    this.closed = true;
    this.waiting.clear();
    this.cancelSlice?.();
  }

  private runSlice(): void {
    const start = performance.now();
    const deadline = start + SLICE_MS;
    for (const turn of this.waiting) {
      this.waiting.delete(turn);
      turn(deadline);
      if (performance.now() >= deadline) break;
    }
    if (!this.isPaused()) this.time.spend(performance.now() - start);
    this.cancelSlice = this.waiting.size > 0 ? schedule(this.time.waitMs, () => this.runSlice()) : undefined;
  }
}
