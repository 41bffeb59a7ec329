import { setImmediate as nextTurn } from "node:timers/promises";

/** Long work goes on for this long, and then the tick and the sockets have a turn. */
const SLICE_MS = 3;

/** Runs a generator to its end, yielding to the event loop every few milliseconds. */
export async function inSlices<T>(steps: Iterator<unknown, T>): Promise<T> {
  for (;;) {
    await nextTurn();
    for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
}

/** Runs async jobs one at a time, in the order that they were added. */
export class SerialQueue {
  private last: Promise<unknown> = Promise.resolve();

  add<T>(job: () => Promise<T>): Promise<T> {
    const result = this.last.then(job);
    this.last = result.catch(() => undefined);
    return result;
  }
}
