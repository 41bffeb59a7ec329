import type { ListenOptions, Log, WorldServerOptions } from "@populace/server";
import type { ClusterPlan, OpenOptions } from "@populace/toolkit";

/** A lease lasts this long after each renewal. It is most of the time that a killed node's worlds are offline. */
export const LEASE_MS = 5000;
/** The heartbeat: how often leases are renewed, listings are refreshed, and unowned worlds are looked for. */
export const BEAT_MS = 500;
/** A node or a room whose listing is older than this is sent no worlds or clients. */
export const FRESH_MS = 2500;
/** How long a process that is stopping waits for Redis. It is less than the 30 s after which most supervisors kill. */
export const LONGEST_DRAIN_MS = 25_000;
/** Of every key and channel. */
export const PREFIX = "populace:1:";

export interface RedisSettings {
  /** As in `redis://HOST:PORT/DB`. */
  readonly redis: string;
  /** Starts even on a Redis that may lose the worlds, or that does not say. */
  readonly acceptDataLoss?: boolean;
  readonly log: Log;
}

/** What may be the same for all the worlds of a process. */
export interface HostOptions extends RedisSettings, WorldServerOptions, Pick<OpenOptions, "features" | "workers"> {
  /** Each world saves into a folder of its name in this one. */
  readonly saves: string;
  /** Whether to record each world while it runs in this process, beside its saves. */
  readonly record?: boolean;
}

export interface WorldOptions extends HostOptions, Pick<OpenOptions, "seed" | "prototypes"> {
  readonly name: string;
  /** A world file or a save, for a world that has no checkpoint. Without one it starts with no map. */
  readonly file?: string;
  /** Every prototype path that its file and `prototypes` now name, if that is known without opening the file. */
  readonly allPrototypes?: readonly string[];
  readonly checkpointSeconds: number;
  /** For a game's room: the names of all the worlds that the game has, if it has listed them. */
  readonly worlds?: readonly string[];
}

export interface NodeOptions extends HostOptions, ListenOptions {
  readonly plan: ClusterPlan;
  /** The `ws://` or `wss://` address at which clients reach this node, if that is not the one that it listens on. */
  readonly address?: string;
}
