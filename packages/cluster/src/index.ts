/**
 * Runs many worlds on many processes. Colyseus keeps the list of rooms and carries the nodes' messages; Redis holds each
 * world's owner, checkpoint and arrivals. Both are optional peers, so nothing here loads them until a node is started.
 */
import { checkPeers } from "./peers.js";
import type { ClusterNode, NodeOptions } from "./settings.js";

export { ClusterError, type ClusterNode, type NodeOptions } from "./settings.js";

/** A process can hold only one, as Colyseus's matchmaker is global. */
export async function startNode(options: NodeOptions): Promise<ClusterNode> {
  checkPeers();
  const { Node } = await import("./node.js");
  return Node.start(options);
}
