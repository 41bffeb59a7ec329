import { defineCommand, field } from "@populace/content";
import { Arguments, CommandError, type CommandResult, outline, table, type WorldEvent } from "@populace/core";
import { Playhead, Rewinder, type ShapedRecording } from "@populace/simulation";
import type { ServerContext } from "../server-context.js";
import { ADMIN_ONLY } from "./run-control.js";
import { inSlices } from "./time-slicing.js";

export const DEFAULT_REWIND_MEGABYTES = 64;
/** The text of `decisions` has only the last rows. Its data has them all. */
const MAX_DECISION_ROWS = 40;
const NO_PAST = "this server keeps no past: it was started with no memory for rewinding";

export interface Recordings {
  list(): Promise<string[]>;
  read(name: string): Promise<ShapedRecording>;
}

function rowOf({ tick, type, entity: _entity, name: _name, ...detail }: WorldEvent): string[] {
  const fields = Object.entries(detail).flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`));
  return [`${tick}`, type, fields.join(" ")];
}

/** Keeps the recent past, and adds the commands that rewind, scrub and play recordings. Returns a function to stop. */
export function addTimeTravel(server: ServerContext, megabytes: number, recordings?: Recordings): () => Promise<void> {
  const { simulation, loop, hostEndpoint, seating } = server;
  const rewinder = megabytes > 0 ? new Rewinder(simulation, megabytes * 2 ** 20) : undefined;
  const playhead = new Playhead(simulation, rewinder);
  seating.beforeChange = () => {
    playhead.commanded();
    simulation.world.events.deliver();
  };
  seating.accounts.onMoved = () => rewinder?.forgetPast();
  simulation.addStats("rewind", () => ({ seconds: rewinder?.seconds ?? 0, bytes: rewinder?.bytes ?? 0 }));
  loop.overrideTick = () => {
    if (playhead.recording === undefined) return false;
    playhead.step();
    if (simulation.world.tick >= playhead.lastTick) loop.pause();
    return true;
  };

  function describe(): CommandResult {
    const { firstTick: first, lastTick: last, recording = null, difference = null, hasParked: canEject } = playhead;
    const data = { tick: simulation.world.tick, first, last, speed: loop.speed, recording, difference, canEject };
    return { text: outline(data), data };
  }

  /** Runs work that replaces the world, with the clock held meanwhile. */
  function hold<T>(work: () => Promise<T>): Promise<T> {
    if (hostEndpoint.session)
      throw new CommandError("a host's game cannot go back with this world: record the run, and rewind its replay");
    if (loop.held) throw new CommandError("another rewind is under way");
    return loop.hold(work);
  }

  async function rewind(from: Rewinder, seconds: number): Promise<CommandResult> {
    const { tick: was, tickRate } = simulation.world;
    const isCutShort = from.seconds < seconds;
    const tick = await inSlices(from.steps(seconds));
    const text = `went back ${+((was - tick) / tickRate).toFixed(2)} s, to tick ${tick}`;
    simulation.world.events.deliver();
    return { text: isCutShort ? `${text}, which is the earliest that is kept` : text, data: { tick, from: was } };
  }

  /** Unlike a rewind, this leaves the clock paused, unless the work fails. */
  function jump(text: string, work: () => Promise<void>): CommandResult {
    const later = hold(work).then(() => {
      loop.pause();
      loop.pace(simulation.world.tickRate, loop.speed);
      simulation.world.events.deliver();
      return describe();
    });
    return { text, later };
  }

  /** Refused while there are players, since their bodies' ids would mean other entities in another world. */
  function swapWorld(text: string, work: () => Promise<void>): CommandResult {
    if (seating.players.all.size > 0)
      throw new CommandError("the world cannot be swapped while there are players in it");
    return jump(text, work);
  }

  async function open(from: Recordings, name: string): Promise<void> {
    try {
      await inSlices(playhead.open(name, await from.read(name)));
    } catch (error) {
      throw error instanceof CommandError ? error : new CommandError((error as Error).message);
    }
  }

  const commands = [
    defineCommand({
      name: "rewind",
      summary: "Takes the world back in time, and carries on from there",
      fields: { seconds: field.number({ above: 0 }) },
      ...ADMIN_ONLY,
      run({ seconds }) {
        // A host's session is the better explanation, and `hold` gives it.
        if (!rewinder && !hostEndpoint.session) throw new CommandError(NO_PAST);
        return { text: "rewinding", later: hold(() => rewind(rewinder as Rewinder, seconds)) };
      },
    }),
    defineCommand({
      name: "timeline",
      summary: "Shows the ticks that `seek` can reach, the speed, and the recording that is open",
      readOnly: true,
      run() {
        playhead.decisions.heed();
        return describe();
      },
    }),
    defineCommand({
      name: "seek",
      summary: "Pauses and goes to a tick. The future is kept until the world carries on",
      fields: { tick: field.number({ whole: true }) },
      ...ADMIN_ONLY,
      run({ tick }) {
        if (!rewinder && playhead.recording === undefined) throw new CommandError(NO_PAST);
        return jump("seeking", () => inSlices(playhead.seek(tick)));
      },
    }),
    defineCommand({
      name: "replay",
      summary: "Opens a recording from the save folder in place of the world; alone, lists them",
      fields: { name: field.text({ optional: true }) },
      ...ADMIN_ONLY,
      run({ name }) {
        if (!recordings) throw new CommandError("this server has no folder of recordings");
        if (name !== undefined) return swapWorld("opening", () => open(recordings, name));
        const listed = (names: string[]): CommandResult => ({
          text: names.join("\n") || "the save folder has no .rec file",
          data: { names },
        });
        return { text: "listing", later: recordings.list().then(listed) };
      },
    }),
    defineCommand({
      name: "eject",
      summary: "Closes the recording, and brings back the server's own world",
      ...ADMIN_ONLY,
      run: () => swapWorld("ejecting", async () => playhead.eject()),
    }),
    defineCommand({
      name: "decisions",
      summary: "Lists what an NPC has decided, and what happened to it, from a tick on",
      fields: { entity: field.text(), since: field.number({ default: 0 }) },
      readOnly: true,
      run({ entity, since }, { world }) {
        // An entity that has been removed can still be asked for by its id.
        const id = /^#\d+$/.test(entity)
          ? Number(entity.slice(1))
          : world.serial[new Arguments([entity], "", world).entity(0)];
        const events = playhead.decisions.of(id).filter(({ tick }) => tick >= since);
        const text = table(events.slice(-MAX_DECISION_ROWS).map(rowOf)) || "none are kept";
        return { text, data: { id, revision: playhead.decisions.revision, events } };
      },
    }),
  ];
  for (const command of commands) simulation.addCommand(command);
  return async () => {
    // A rewind that is under way would otherwise replace the world after its last save.
    await loop.held;
    if (rewinder) simulation.observers.delete(rewinder);
    playhead.close();
  };
}
