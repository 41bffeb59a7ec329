const LOOK_MS = 250;
/** A gap this long in the process's own timers means that it was frozen. */
const GAP_MS = 2000;
/** How long it then has to hear from Redis. */
const GROGGY_MS = 2000;

/** Tells a process that was frozen, whose worlds may be another's by now, from one that has only lost Redis. */
export class Wakefulness {
  private seenAt = performance.now();
  private wokeAt = -Infinity;
  private readonly timer = setInterval(() => this.look(), LOOK_MS);

  get hasJustWoken(): boolean {
    this.look();
    return this.seenAt - this.wokeAt < GROGGY_MS;
  }

  close(): void {
    clearInterval(this.timer);
  }

  private look(): void {
    const now = performance.now();
    if (now - this.seenAt > GAP_MS) this.wokeAt = now;
    this.seenAt = now;
  }
}
