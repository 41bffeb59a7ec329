import type { Command, CommandResult } from "@populace/core";
import type { Simulation } from "@populace/simulation";
import { inSlices } from "../clock/time-slicing.js";

/** The `reload` command of a live world: the same steps, spread between its ticks, and one reload at a time. */
export function liveReload(simulation: Simulation): Command {
  let last: Promise<unknown> = Promise.resolve();
  let waiting: Promise<CommandResult> | undefined;

  async function reload(): Promise<CommandResult> {
    waiting = undefined;
    const result = await inSlices(simulation.reloading.steps());
    simulation.world.events.deliver();
    return result;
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
