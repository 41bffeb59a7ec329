import { setImmediate as nextTurn } from "node:timers/promises";
import type { Command, CommandResult } from "@populace/core";
import type { Simulation } from "@populace/simulation";

/** A reload works for this long, and then the tick and the sockets have a turn. */
const SLICE_MS = 3;

/** The `reload` command of a live world: the same steps, spread between its ticks, and one reload at a time. */
export function liveReload(simulation: Simulation): Command {
  let last: Promise<unknown> = Promise.resolve();
  let waiting: Promise<CommandResult> | undefined;

  async function reload(): Promise<CommandResult> {
    waiting = undefined;
    const steps = simulation.reloading.steps();
    for (;;) {
      await nextTurn();
      for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
        const step = steps.next();
        if (!step.done) continue;
        simulation.world.events.deliver();
        return step.value;
      }
    }
  }

  return {
    ...simulation.reloading.command,
    run() {
      // One that has yet to begin will read the files as they are then, and so serves all who ask meanwhile.
      waiting ??= last.then(reload);
      last = waiting.catch(() => undefined);
      return { text: "reloading", later: waiting };
    },
  };
}
