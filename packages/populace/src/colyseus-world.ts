import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Presence } from "@colyseus/core";
import { leaseWorld } from "@populace/cluster";
import { embed, featuresOf, type LogEntry, type Simulation, Space, workingsOf } from "@populace/embedding";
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

/** By folder of saves. Colyseus may create a world's next room while the last is still saving it. */
const closings = new Map<string, Promise<unknown>>();

/** In memory, or with autosaves, as on a single server. */
async function openLocally(
  file: string,
  options: OpenOptions & ServeWorldOptions & { readonly saves: string },
): Promise<EngineWorld> {
  const { saves } = options;
  await closings.get(saves)?.catch(() => undefined);
  const { simulation, warnings } = await openWorld(file, options);
  logDiagnostics(warnings, options.log);
  try {
    const served = await serveWorld(simulation, { ...options, listen: false });
    simulation.onProblem((problem) => logDiagnostics([problem], options.log));
    const close = (): Promise<unknown> => {
      const closing = served.close().finally(() => {
        closings.delete(saves);
        simulation.close();
      });
      if (options.autosave !== undefined) closings.set(saves, closing);
      return closing;
    };
    return { simulation, worldServer: served.server, close };
  } catch (error) {
    simulation.close();
    throw error;
  }
}

/** Opens a room's world. Resolves with undefined if it is kept in Redis, and another room has it. */
export async function openGameWorld(
  name: string,
  options: PopulaceRoomOptions<never>,
  presence: Presence,
  log: Log,
): Promise<GameWorld | undefined> {
  const { world, definitions, redis, saves = "saves", checkpointSeconds = DEFAULT_CHECKPOINT_SECONDS } = options;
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
  const opened =
    redis === undefined
      ? await openLocally(file, { ...settings, saves: join(saves, name) })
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
