const SAMPLE_MS = 250;
/** A gap this long in the process's own timers means that it was frozen. */
const GAP_MS = 2000;
/** After a freeze, the time that the process gets to hear from Redis. */
const RECOVERY_MS = 2000;

/** Tells a frozen process, whose worlds may belong to other nodes by now, from one that has only lost Redis. */
export class FreezeDetector {
  private seenAt = performance.now();
  private wokeAt = -Infinity;
  private readonly timer = setInterval(() => this.sample(), SAMPLE_MS);

  get hasJustWoken(): boolean {
    this.sample();
    return this.seenAt - this.wokeAt < RECOVERY_MS;
  }

  close(): void {
    clearInterval(this.timer);
  }

  private sample(): void {
    const now = performance.now();
    if (now - this.seenAt > GAP_MS) this.wokeAt = now;
    this.seenAt = now;
  }
}
