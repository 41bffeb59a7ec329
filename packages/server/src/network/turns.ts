import { TokenBucket } from "./token-bucket.js";

/** It must not throw. It is told when to stop, and asks for another turn if it has more to do. */
export type Turn = (deadline: number) => void;

/** However many are waiting, the tick and the sockets get the thread back after this long. */
const SLICE_MS = 4;
const BURST_MS = 100;

/** A queue for work that clients ask for. Each is served in turn, and all together get a share of the time. */
export class Turns {
  private readonly waiting = new Set<Turn>();
  private readonly time: TokenBucket;
  private cancelSlice: (() => void) | undefined;
  private closed = false;

  /** The `share`, from 0 to 1, binds only while there is a tick to protect. */
  constructor(
    share: number,
    private readonly isPaused: () => boolean,
  ) {
    this.time = new TokenBucket(1000 * share, BURST_MS);
  }

  /** One that is already waiting keeps its place. */
  request(turn: Turn): void {
    if (this.closed) return;
    this.waiting.add(turn);
    if (!this.cancelSlice) this.schedule();
  }

  close(): void {
    this.closed = true;
    this.waiting.clear();
    this.cancelSlice?.();
  }

  private schedule(): void {
    const { waitMs } = this.time;
    if (waitMs > 0) {
      const timer = setTimeout(() => this.runSlice(), Math.ceil(waitMs));
      this.cancelSlice = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(() => this.runSlice());
      this.cancelSlice = () => clearImmediate(immediate);
    }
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
    this.cancelSlice = undefined;
    if (this.waiting.size > 0) this.schedule();
  }
}
