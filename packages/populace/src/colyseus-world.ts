import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Presence } from "@colyseus/core";
import { leaseWorld } from "@populace/cluster";
import { accountsOf, embed, featuresOf, type LogEntry, type Simulation, Space, workingsOf } from "@populace/embedding";
import type { RoomWorld } from "@populace/rooms";
import {
  type Simulation as Engine,
  logDiagnostics,
  type OpenOptions,
  openWorld,
  type ServeWorldOptions,
  serveWorld,
} from "@populace/toolkit";
import type { PopulaceRoomOptions } from "./colyseus-options.js";

const DEFAULT_CHECKPOINT_SECONDS = 5;
/** The room's own `maxClients` is the limit. */
const ANY_NUMBER_OF_CLIENTS = 100_000;

type Log = (entry: LogEntry) => void;
type EngineWorld = RoomWorld & { readonly simulation: Engine };

export interface GameWorld extends RoomWorld {
  readonly simulation: Simulation;
}

/** By folder: the worlds that this process autosaves. One that is closing has a promise of when its folder is free. */
const autosaved = new Map<string, { closing?: Promise<unknown> }>();

type LocalOptions = OpenOptions & ServeWorldOptions & { readonly saves: string };

/** In memory, or with autosaves, as on a single server. */
async function openLocally(file: string, options: LocalOptions): Promise<EngineWorld> {
  const { simulation, warnings } = await openWorld(file, options);
  logDiagnostics(warnings, options.log);
  try {
    const served = await serveWorld(simulation, { ...options, listen: false });
    simulation.onProblem((problem) => logDiagnostics([problem], options.log));
    return { simulation, worldServer: served.server, close: () => served.close().finally(() => simulation.close()) };
  } catch (error) {
    simulation.close();
    throw error;
  }
}

/** Colyseus may create a world's next room while the last is still saving it, so that is waited for. */
async function openAutosaved(file: string, options: LocalOptions): Promise<EngineWorld | undefined> {
  const folder = resolve(options.saves);
  await autosaved.get(folder)?.closing?.catch(() => undefined);
  if (autosaved.has(folder)) return undefined;
  autosaved.set(folder, {});
  const world = await openLocally(file, options).catch((error) => {
    autosaved.delete(folder);
    throw error;
  });
  const close = (): Promise<unknown> => {
    const closing = world.close().finally(() => autosaved.delete(folder));
    autosaved.set(folder, { closing });
    return closing;
  };
  return { ...world, close };
}

/** Opens a room's world. Resolves with undefined if it is a lasting one, and another room has it. */
export async function openGameWorld(
  name: string,
  options: PopulaceRoomOptions<never>,
  presence: Presence,
  log: Log,
): Promise<GameWorld | undefined> {
  const { world, definitions, redis, saves = "saves", checkpointSeconds = DEFAULT_CHECKPOINT_SECONDS } = options;
  // The other worlds would take in its players while they play here.
  if (options.worlds?.includes(name) === false) throw new Error(`its worlds do not include its own name, ${name}`);
  const space = new Space(options.space);
  const file = typeof world === "string" ? world : fileURLToPath(world.href);
  const settings = {
    ...options,
    features: featuresOf(definitions, space),
    workers: options.workers ?? 0,
    maxClients: ANY_NUMBER_OF_CLIENTS,
    // A rewind could not take the room's own state back with it.
    rewindMemory: 0,
    log,
  };
  const open = options.autosave === undefined && !accountsOf(settings.features) ? openLocally : openAutosaved;
  const opened =
    redis === undefined
      ? await open(file, { ...settings, saves: join(saves, name), worldName: name })
      : await leaseWorld({ ...settings, redis, name, file, saves, checkpointSeconds }, presence);
  return opened && withGameFace(opened, space, log);
}

/** The world's server runs the ticks. So a `step` runs none, and only tells the game's listeners what has happened. */
function withGameFace(world: EngineWorld, space: Space, log: Log): GameWorld {
  const simulation = embed(world.simulation, { space, warnings: [] }, { onProblem: () => undefined });
  workingsOf(simulation).advance = () => 0;
  const tellListeners = (): void => {
    try {
      simulation.step();
    } catch (error) {
      const message = `a listener of the room's simulation threw: ${(error as Error)?.stack ?? error}`;
      log({ level: "error", event: "listenerFailed", message });
    }
  };
  const timer = setInterval(tellListeners, 1000 / world.simulation.world.tickRate);
  return {
    simulation,
    ended: world.ended?.then(() => clearInterval(timer)),
    get worldServer() {
      return world.worldServer;
    },
    close() {
      clearInterval(timer);
      return world.close();
    },
  };
}
