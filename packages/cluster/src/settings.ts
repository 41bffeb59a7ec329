import type { ListenOptions, Log, WorldServerOptions } from "@populace/server";
import type { ClusterPlan, OpenOptions } from "@populace/toolkit";

/** A lease lasts this long after each renewal. It is most of the time that a killed node's worlds are offline. */
export const LEASE_MS = 5000;
/** The heartbeat: how often leases are renewed, listings are refreshed, and unowned worlds are looked for. */
export const BEAT_MS = 500;
/** A node or a room whose listing is older than this is sent no worlds or clients. */
export const FRESH_MS = 2500;

export interface NodeOptions extends ListenOptions, WorldServerOptions, Pick<OpenOptions, "features" | "workers"> {
  readonly plan: ClusterPlan;
  /** As in `redis://HOST:PORT/DB`. */
  readonly redis: string;
  /** Starts even on a Redis that may lose the worlds, or that does not say. */
  readonly acceptDataLoss?: boolean;
  /** The `ws://` or `wss://` address at which clients reach this node, if that is not the one that it listens on. */
  readonly address?: string;
  /** Each world saves into a folder of its name in this one. */
  readonly saves: string;
  /** Whether to record each world while it runs on this node, beside its saves. */
  readonly record?: boolean;
  readonly log: Log;
}
