export interface BackoffOptions {
  /** The longest wait before the first try: 0.25 unless told otherwise. It doubles with each failure. */
  readonly firstSeconds?: number;
  /** Up to this: 5 unless told otherwise. */
  readonly longestSeconds?: number;
}

/** The waits between tries. Each is cut by up to half at random, so that a server's clients do not all return at once. */
export class Backoff {
  private readonly firstMs: number;
  private readonly longestMs: number;
  private nextMs: number;
  private connectedAt = Infinity;

  constructor({ firstSeconds = 0.25, longestSeconds = 5 }: BackoffOptions) {
    this.longestMs = longestSeconds * 1000;
    this.firstMs = Math.min(firstSeconds * 1000, this.longestMs);
    this.nextMs = this.firstMs;
  }

  connected(): void {
    this.connectedAt = performance.now();
  }

  /** A connection that did not last counts as one more failure. */
  nextWaitMs(): number {
    const waitMs = performance.now() - this.connectedAt >= this.longestMs ? this.firstMs : this.nextMs;
    this.connectedAt = Infinity;
    this.nextMs = Math.min(2 * Math.max(1, waitMs), this.longestMs);
    return waitMs * (1 - Math.random() / 2);
  }
}
