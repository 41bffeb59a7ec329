/**
 * Keeps worlds in Redis, which holds each one's owner, checkpoint and arrivals: for a game's own Colyseus rooms, and for
 * the nodes of `populace cluster`. Colyseus and ioredis are optional peers, so nothing here loads them until it is called.
 */
import type { Presence } from "@colyseus/core";
import type { Node } from "./node.js";
import { checkNodePeers } from "./peers.js";
import type { NodeOptions, WorldOptions } from "./settings.js";
import type { LeasedWorld } from "./worlds/leased-world.js";

export { checkRoomPeers } from "./peers.js";
export type { NodeOptions } from "./settings.js";

/** A process can have only one node, as Colyseus's matchmaker is global. Throws a `CommandError` if it cannot start. */
export async function startNode(options: NodeOptions): Promise<Pick<Node, "url" | "drain">> {
  checkNodePeers(options.log);
  return (await import("./node.js")).Node.start(options);
}

/** Runs a world for a game's room. Resolves with undefined if another process, or another room, keeps its lease. */
export async function leaseWorld(options: WorldOptions, presence: Presence): Promise<LeasedWorld | undefined> {
  return (await import("./worlds/leased-world.js")).leaseWorld(options, presence);
}
