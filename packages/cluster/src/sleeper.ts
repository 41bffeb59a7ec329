import { setTimeout } from "node:timers/promises";

/** An interruptible sleep, for one loop. A `wake` while the loop is not asleep cuts its next sleep short. */
export class Sleeper {
  private interruption = new AbortController();

  wake(): void {
    this.interruption.abort();
  }

  async sleep(ms: number): Promise<void> {
    await setTimeout(Math.max(0, ms), undefined, { signal: this.interruption.signal }).catch(() => undefined);
    if (this.interruption.signal.aborted) this.interruption = new AbortController();
  }
}
