import { setImmediate as nextTurn } from "node:timers/promises";

/** Long work goes on for this long, and then the tick and the sockets have a turn. */
const SLICE_MS = 3;

export async function inSlices<T>(steps: Iterator<unknown, T>): Promise<T> {
  for (;;) {
    await nextTurn();
    for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
}
