import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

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

/**
 * Wraps a job so that its runs never overlap, and all who call before a run starts share its result. `cooldownMs` gives
 * the pause after a run, from the time that the run took.
 */
export function coalesced<T>(job: () => Promise<T>, cooldownMs = (_runMs: number) => 0): () => Promise<T> {
  let idle: Promise<unknown> = Promise.resolve();
  let waiting: Promise<T> | undefined;
  function run(): Promise<T> {
    waiting = undefined;
    const [start, result] = [performance.now(), job()];
    const coolDown = (): Promise<void> => sleep(cooldownMs(performance.now() - start), undefined, { ref: false });
    idle = result.then(coolDown, coolDown);
    return result;
  }
  return () => (waiting ??= idle.then(run));
}

/** Calls back after a wait, or in the next turn of the event loop if the wait is 0. Returns a function to cancel it. */
export function schedule(waitMs: number, callback: () => void): () => void {
  const timer = waitMs > 0 ? setTimeout(callback, Math.ceil(waitMs)) : undefined;
  const immediate = timer ? undefined : setImmediate(callback);
  return () => (timer ? clearTimeout(timer) : clearImmediate(immediate));
}
