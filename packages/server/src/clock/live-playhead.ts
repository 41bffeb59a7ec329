import { type Command, CommandError, type CommandResult, outline } from "@populace/core";
import { Playhead, type Rewinder, type ShapedRecording } from "@populace/simulation";
import type { ServerContext } from "../server-context.js";
import { decisionsCommand } from "./decisions-command.js";
import { inSlices } from "./time-slicing.js";

export interface Recordings {
  list(): Promise<string[]>;
  read(name: string): Promise<ShapedRecording>;
}

/** Adds the commands that scrub through the past and play recordings. The result lets go of the simulation. */
export function livePlayhead(
  serverContext: ServerContext,
  rewinder: Rewinder | undefined,
  recordings?: Recordings,
): () => void {
  const { simulation, loop, hostEndpoint, seating } = serverContext;
  const playhead = new Playhead(simulation, rewinder);
  loop.overrideTick = () => {
    if (playhead.recording === undefined) return false;
    playhead.step();
    if (simulation.world.tick >= playhead.lastTick) loop.pause();
    return true;
  };

  function describe(): CommandResult {
    const data = {
      tick: simulation.world.tick,
      first: playhead.firstTick,
      last: playhead.lastTick,
      speed: loop.speed,
      recording: playhead.recording ?? null,
      difference: playhead.difference ?? null,
      canEject: playhead.hasParked,
    };
    return { text: outline(data), data };
  }

  /** The clock stays stopped afterwards, unless the work fails. */
  function travel(text: string, work: () => Promise<void>): CommandResult {
    if (hostEndpoint.forbidsRewinding) throw new CommandError("a host's game cannot go through time with this world");
    if (loop.held) throw new CommandError("another rewind is under way");
    const later = loop.hold(work).then(() => {
      loop.pause();
      loop.pace(simulation.world.tickRate, loop.speed);
      simulation.world.events.deliver();
      return describe();
    });
    return { text, later };
  }

  /** A player's body would be someone else in another world. */
  function swap(text: string, work: () => Promise<void>): CommandResult {
    if (seating.players.all.size > 0)
      throw new CommandError("the world cannot be swapped while there are players in it");
    return travel(text, work);
  }

  async function open(from: Recordings, name: string): Promise<void> {
    try {
      await inSlices(playhead.open(name, await from.read(name)));
    } catch (error) {
      throw error instanceof CommandError ? error : new CommandError((error as Error).message);
    }
  }

  const commands: Command[] = [
    {
      name: "timeline",
      parameters: "",
      summary: "Shows the ticks that `seek` can reach, the speed, and the recording that is open",
      changesWorld: false,
      role: "viewer",
      run() {
        playhead.decisions.heed();
        return describe();
      },
    },
    {
      name: "seek",
      parameters: "TICK",
      summary: "Pauses and goes to a tick. The future is kept until the world carries on",
      changesWorld: false,
      run(args) {
        const tick = args.number(0);
        if (!Number.isInteger(tick)) throw new CommandError(`TICK must be a whole number, not ${tick}`);
        if (!rewinder && playhead.recording === undefined)
          throw new CommandError("this server keeps no past: it was started with no memory for rewinding");
        return travel("seeking", () => inSlices(playhead.seek(tick)));
      },
    },
    {
      name: "replay",
      parameters: "[NAME]",
      summary: "Opens a recording from the save folder in place of the world; alone, lists them",
      changesWorld: false,
      run({ words: [name] }) {
        if (!recordings) throw new CommandError("this server has no folder of recordings");
        if (name === undefined) {
          const later = recordings
            .list()
            .then((names) => ({ text: names.join("\n") || "the save folder has no .rec file", data: { names } }));
          return { text: "listing", later };
        }
        return swap("opening", () => open(recordings, name));
      },
    },
    {
      name: "eject",
      parameters: "",
      summary: "Closes the recording, and brings back the server's own world",
      changesWorld: false,
      run: () => swap("ejecting", async () => playhead.eject()),
    },
    decisionsCommand(playhead),
  ];
  for (const command of commands) simulation.addCommand(command);
  return () => playhead.close();
}
