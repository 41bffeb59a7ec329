/** A token bucket that may be overdrawn. Work is charged once it is done, and the next waits until the debt is paid. */
export class TokenBucket {
  private left: number;
  private filledAt = performance.now();

  constructor(
    private readonly perSecond: number,
    private readonly atOnce: number,
  ) {
    this.left = atOnce;
  }

  /** How long until it is no longer overdrawn, or 0. */
  get waitMs(): number {
    if (this.left < 0) this.fill();
    return Math.max(0, (-1000 * this.left) / this.perSecond);
  }

  spend(amount: number): void {
    this.fill();
    this.left -= amount;
  }

  private fill(): void {
    const now = performance.now();
    this.left = Math.min(this.atOnce, this.left + ((now - this.filledAt) * this.perSecond) / 1000);
    this.filledAt = now;
  }
}
