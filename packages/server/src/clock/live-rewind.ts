import { type Command, CommandError, type CommandResult } from "@populace/core";
import { Rewinder, type Simulation } from "@populace/simulation";
import type { ServerContext } from "../server-context.js";
import { inSlices } from "./time-slicing.js";

export const DEFAULT_REWIND_MEGABYTES = 64;

/** Starts to keep the recent past, and gives the `rewind` command. The clock stands still while one is under way. */
export function liveRewind(
  simulation: Simulation,
  { loop, hostEndpoint }: Pick<ServerContext, "loop" | "hostEndpoint">,
  megabytes: number,
): { command: Command; rewinder: Rewinder | undefined; close(): Promise<void> } {
  const rewinder = megabytes > 0 ? new Rewinder(simulation, megabytes * 2 ** 20) : undefined;
  simulation.addStats("rewind", () => ({ seconds: rewinder?.seconds ?? 0, bytes: rewinder?.bytes ?? 0 }));

  async function rewind(from: Rewinder, seconds: number): Promise<CommandResult> {
    const { tick: was, tickRate } = simulation.world;
    const isCutShort = from.seconds < seconds;
    const tick = await inSlices(from.steps(seconds));
    const text = `went back ${+((was - tick) / tickRate).toFixed(2)} s, to tick ${tick}`;
    simulation.world.events.deliver();
    return { text: isCutShort ? `${text}, which is the earliest that is kept` : text, data: { tick, from: was } };
  }

  const command: Command = {
    name: "rewind",
    parameters: "SECONDS",
    summary: "Takes the world back in time, and carries on from there",
    changesWorld: false,
    run(args) {
      const seconds = args.number(0);
      if (!(seconds > 0)) throw new CommandError(`SECONDS must be above 0, not ${seconds}`);
      if (hostEndpoint.forbidsRewinding)
        throw new CommandError("a host's game cannot go back with this world: record the run, and rewind its replay");
      if (!rewinder) throw new CommandError("this server keeps no past: it was started with no memory for rewinding");
      if (loop.held) throw new CommandError("another rewind is under way");
      return { text: "rewinding", later: loop.hold(() => rewind(rewinder, seconds)) };
    },
  };
  return {
    command,
    rewinder,
    // One that is under way would otherwise replace the world after its last save.
    async close() {
      await loop.held;
      if (rewinder) simulation.observers.delete(rewinder);
    },
  };
}
