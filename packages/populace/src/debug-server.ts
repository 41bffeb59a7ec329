import { CommandError, Hosted } from "@populace/core";
import type { LogEntry } from "@populace/embedding";
import { type Simulation, UsageError, workingsOf } from "@populace/embedding";
import { type Simulation as Engine, openLog, type ServedWorld, serveWorld } from "@populace/toolkit";
import { checkServeOptions, type ServeOptions } from "./serve-options.js";

export interface DebugServer {
  /** `ws://HOST:PORT` */
  readonly url: string;
  /** Closes every connection, takes the last autosave and removes the players' bodies. Rejects if that save fails. */
  close(): Promise<void>;
}

/** Those that are being served, from the call of `serve` until their server has closed. */
const served = new WeakSet<Engine>();

/** Lets the console and other clients watch and command a simulation. The game goes on stepping it, unless a client pauses it. */
export async function serve(simulation: Simulation, options: ServeOptions = {}): Promise<DebugServer> {
  checkServeOptions(options);
  const workings = workingsOf(simulation);
  const { engine } = workings;
  if ((options.watch || options.edit) && engine.origin.file === undefined)
    throw new UsageError("watch and edit need prototypes that are files: open the world with openSimulation");
  if (served.has(engine)) throw new UsageError("this simulation is being served already: close that server first");
  served.add(engine);
  const server = await start(engine, options).catch((error) => {
    served.delete(engine);
    throw error instanceof CommandError ? new UsageError(error.message) : error;
  });
  workings.advance = (ticks) => server.loop.advance(ticks);

  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    workings.advance = undefined;
    const isSaved = await server.close();
    server.seating.removeBodies();
    served.delete(engine);
    if (!isSaved) throw new Error("the server has closed, but its last autosave failed: the log has the cause");
  };
  return { url: server.url, close: () => (closing ??= close()) };
}

async function start(engine: Engine, { log = logWhatMatters, ...settings }: ServeOptions): Promise<ServedWorld> {
  return serveWorld(engine, {
    ...settings,
    log: typeof log === "function" ? log : await openLog(log),
    driven: true,
    // A rewind would run the game's operators again, and could not take the game back with it.
    rewindMemory: 0,
    whyNotReplaceable: () =>
      engine.world.tick > 0 || engine.world.use(Hosted).count > 0 || engine.observers.size > 0
        ? "this simulation has run, is being recorded, or has your game's entities. Call serve before that, open the autosave itself, or set fresh"
        : undefined,
  });
}

export function logWhatMatters({ level, event, message }: LogEntry): void {
  if (level !== "info" || event === "resumed" || event === "movedAside") console.error(message);
}
