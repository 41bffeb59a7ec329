export interface BackoffOptions {
  /** The longest wait before the first retry: 0.25 by default. It doubles with each failure. */
  readonly firstSeconds?: number;
  /** The limit of that doubling: 5 by default. */
  readonly longestSeconds?: number;
}

/** Exponential back-off. Each wait is cut by up to half at random, so that clients do not all reconnect at once. */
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

  /** A connection that was lost soon after it was made counts as one more failure. */
  nextWaitMs(): number {
    const waitMs = performance.now() - this.connectedAt >= this.longestMs ? this.firstMs : this.nextMs;
    this.connectedAt = Infinity;
    this.nextMs = Math.min(2 * Math.max(1, waitMs), this.longestMs);
    return waitMs * (1 - Math.random() / 2);
  }
}
