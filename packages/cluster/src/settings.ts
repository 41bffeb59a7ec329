import type { ListenOptions, Log, WorldServerOptions } from "@populace/server";
import type { ClusterPlan, OpenOptions } from "@populace/toolkit";

/** A world is its node's for this long after each renewal. It is most of the time that a killed node's worlds are away. */
export const LEASE_MS = 5000;
/** How often leases are renewed, nodes and rooms are listed anew, and worlds without a node are looked for. */
export const BEAT_MS = 500;
/** A node or a room that has not been listed anew for this long is not sent worlds or clients. */
export const FRESH_MS = 2500;

export interface NodeOptions extends ListenOptions, Pick<OpenOptions, "features" | "workers"> {
  readonly plan: ClusterPlan;
  /** As in `redis://HOST:PORT/DB`. */
  readonly redis: string;
  /** Starts even on a Redis that may lose the worlds, or that does not say. */
  readonly acceptDataLoss?: boolean;
  /** The `ws://` or `wss://` address at which clients reach this node, if that is not the one that it listens on. */
  readonly address?: string;
  /** For each world. */
  readonly serverOptions: WorldServerOptions;
  /** Each world saves into a folder of its name in this one. */
  readonly saves: string;
  /** Whether to record each world's stay on this node, beside its saves. */
  readonly record?: boolean;
  readonly log: Log;
}

export interface ClusterNode {
  readonly url: string;
  /** Hands its worlds over, and stops. False if Redis could not be given one's last state. */
  drain(): Promise<boolean>;
}

/** The node could not start. The message says why, and what to do. */
export class ClusterError extends Error {}
