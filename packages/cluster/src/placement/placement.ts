import type { Redis } from "ioredis";
import { vacancies } from "../leases/lease.js";
import type { Directory } from "../redis/directory.js";
import type { NodeOptions } from "../settings.js";
import { LoadBalancer } from "./load-balancer.js";

/**
 * Gives each unowned world to the node with the least load. If all are owned, it may ask one to move. One node does
 * this for all, but two at once would do no harm, as only one claim can win. `trustsExpiry` is false just after a Redis
 * outage, when an expired lease may belong to a live node.
 */
export async function placeWorlds(
  redis: Redis,
  directory: Directory,
  { plan, log }: Pick<NodeOptions, "plan" | "log">,
  group: string,
  trustsExpiry: boolean,
): Promise<void> {
  const names = plan.worlds.map(({ name }) => name);
  const vacant = await vacancies(redis, names, directory.now());
  const rooms = [...(await directory.worlds()).values()].filter(({ state }) => state !== "leaving");
  const due = vacant.filter(({ isReleased }) => isReleased || trustsExpiry).sort((a, b) => b.load - a.load);
  // Read after the vacancies: a node announces that it is leaving, or cannot run a world, before it releases it.
  const nodes = (await directory.nodes()).filter((node) => node.group === group && !node.isLeaving);
  if (nodes.length === 0) return;
  const loadBalancer = new LoadBalancer(nodes, rooms);
  await Promise.all(
    due.map(({ world, load }) => {
      const node = loadBalancer.place(world, load);
      return node && directory.place(world, node);
    }),
  );

  const ours = rooms.filter(({ world, state }) => names.includes(world) && state !== "opening");
  // A world that no node can open must not hold up rebalancing.
  const running = new Set(ours.map(({ world }) => world));
  const isUnrunnable = (world: string): boolean => nodes.every(({ shuns }) => shuns.includes(world));
  const isSettled =
    vacant.every(({ world }) => isUnrunnable(world)) &&
    names.every((world) => running.has(world) || isUnrunnable(world));
  const room = plan.rebalance && isSettled ? loadBalancer.worthMoving(ours) : undefined;
  if (!room || (await directory.askToMove(room))) return;
  const message = `the node at ${room.url} did not answer a request to move ${room.world}. If it is dead, its worlds resume elsewhere`;
  log({ level: "warn", event: "nodeSilent", message });
}
