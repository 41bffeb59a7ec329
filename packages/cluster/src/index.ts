/**
 * Runs many worlds on many processes. Colyseus keeps the list of rooms and carries the nodes' messages; Redis holds each
 * world's owner, checkpoint and arrivals. Both are optional peers, so nothing here loads them until a node is started.
 */
import type { ClusterNode, NodeOptions } from "./settings.js";
import { ClusterError } from "./settings.js";

export { ClusterError, type ClusterNode, type NodeOptions } from "./settings.js";

/** Colyseus is pinned, as we lean on how its matchmaker treats a lost connection. */
export const PEERS: Readonly<Record<string, string>> = {
  "@colyseus/core": "0.16.26",
  "@colyseus/redis-driver": "0.16.1",
  "@colyseus/redis-presence": "0.16.4",
  "@colyseus/schema": "^3.0.76",
  ioredis: "^5.11.1",
};

/** A process can hold only one, as Colyseus's matchmaker is global. */
export async function startNode(options: NodeOptions): Promise<ClusterNode> {
  const { Node } = await import("./node.js").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    const packages = Object.entries(PEERS).map(([name, range]) => `${name}@${range.replace(/^\^(\d+).*/, "$1")}`);
    throw new ClusterError(
      `a cluster needs Colyseus and a Redis client. Install them with: npm install ${packages.join(" ")}`,
    );
  });
  return Node.start(options);
}
