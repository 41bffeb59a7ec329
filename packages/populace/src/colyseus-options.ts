import {
  checkOptions,
  type Identity,
  only,
  type ServeSettings,
  type SimulationOptions,
  UsageError,
} from "@populace/embedding";
import type { OpenOptions } from "./files.js";
import { checkServeOptions, type ServeOptions } from "./serve-options.js";

const SERVE_OPTIONS = [
  "maxPlayers",
  "playerProto",
  "grace",
  "possess",
  "playerSees",
  "saves",
  "autosave",
  "log",
] as const;

export interface PopulaceRoomOptions<Auth = unknown>
  extends Pick<OpenOptions, "definitions" | "prototypes" | "workers">,
    Pick<SimulationOptions, "seed" | "space">,
    Pick<ServeSettings, Exclude<(typeof SERVE_OPTIONS)[number], "log">>,
    Pick<ServeOptions, "log"> {
  /** A world file or a save. */
  readonly world: string | { readonly href: string };
  /** What the world is stored as, and what portals call it. By default it is the room's name. */
  readonly name?: string;
  /** Says who a client is, from what the room's `onAuth` returned for it. Without this, every client is a player. */
  readonly identify?: (auth: Auth) => Identity;
  /** As in `redis://HOST:PORT/DB`. The world is kept there, and runs in one room at a time. */
  readonly redis?: string;
  /** With `redis`: the most of the world's run that a crash may lose. 5 by default. */
  readonly checkpointSeconds?: number;
  /** With `redis`: the names of all the game's worlds. A player whose world is not among them is taken in where it asks. */
  readonly worlds?: readonly string[];
  /** With `redis`: opens the world even on a Redis that may lose it. */
  readonly acceptDataLoss?: boolean;
}

/** Throws a `UsageError` for an option that is unknown, of the wrong type, or at odds with another. */
export function checkRoomOptions<Auth>(options: PopulaceRoomOptions<Auth>): void {
  const own = "world name worlds identify redis checkpointSeconds acceptDataLoss prototypes workers";
  only(options, `${own} ${SERVE_OPTIONS.join(" ")} definitions space seed`, "populaceRoom");
  const { world, name, identify, redis, checkpointSeconds, acceptDataLoss, prototypes, workers = 0, seed } = options;
  checkOptions({ seed }, "", "populaceRoom");
  checkServeOptions(Object.fromEntries(SERVE_OPTIONS.map((option) => [option, options[option]])));
  const need = (holds: unknown, message: string): void => {
    if (!holds) throw new UsageError(message);
  };
  need(
    typeof world === "string" ? world : world?.href,
    "populaceRoom needs a world: the path of a world file or a save",
  );
  if (name !== undefined) checkWorldName(name);
  need(
    options.worlds === undefined || (Array.isArray(options.worlds) && redis),
    "worlds must be a list, and needs redis",
  );
  need(prototypes === undefined || Array.isArray(prototypes), "prototypes must be a list of paths");
  need(Number.isInteger(workers) && workers >= 0, "workers must be a whole number, 0 or more");
  need(identify === undefined || typeof identify === "function", "identify must be a function");
  need(typeof (acceptDataLoss ?? false) === "boolean", "acceptDataLoss must be true or false");
  if (redis === undefined) {
    need(checkpointSeconds === undefined, "checkpointSeconds needs redis; to save in a folder, give autosave");
    return;
  }
  need(/^rediss?:\/\//.test(redis), "redis takes an address such as redis://127.0.0.1:6379");
  need(options.autosave === undefined, "a world is kept in one place: give redis or autosave, not both");
  const seconds = checkpointSeconds ?? 1;
  need(typeof seconds === "number" && seconds >= 0.5 && seconds <= 3600, "checkpointSeconds must be from 0.5 to 3600");
}

/** It becomes part of a path and of a key, and a client may have chosen it. */
export function checkWorldName(name: unknown): void {
  if (typeof name !== "string" || !/^[\w-]{1,64}$/.test(name))
    throw new UsageError("a world's name must be up to 64 letters, digits, dashes and underscores");
}
