/**
 * Runs many worlds on many processes. Colyseus keeps the list of rooms and carries the nodes' messages; Redis holds each
 * world's owner, checkpoint and arrivals. Both are optional peers, so nothing here loads them until a node is started.
 */
import type { Node } from "./node.js";
import { checkPeers } from "./peers.js";
import type { NodeOptions } from "./settings.js";

export type { NodeOptions } from "./settings.js";

/** A process can have only one node, as Colyseus's matchmaker is global. Throws a `CommandError` if it cannot start. */
export async function startNode(options: NodeOptions): Promise<Pick<Node, "url" | "drain">> {
  checkPeers();
  return (await import("./node.js")).Node.start(options);
}
