import type { ClusterPlan } from "@populace/toolkit";
import type { Redis } from "ioredis";
import { Balance } from "./balance.js";
import type { Directory, NodeListing } from "./directory.js";
import { vacancies } from "./store.js";

/**
 * Gives each world that has no node to the one with the least load; or, if all have one, perhaps asks one to move.
 * One node does this for all, but two at once would do no harm: only one claim can win.
 *
 * Without `trustsSilence`, as just after Redis has been away, a lease that has run out may be that of a living node.
 */
export async function placeWorlds(
  redis: Redis,
  directory: Directory,
  plan: ClusterPlan,
  nodes: readonly NodeListing[],
  trustsSilence: boolean,
): Promise<void> {
  const names = plan.worlds.map(({ name }) => name);
  const vacant = await vacancies(redis, names, directory.now());
  const rooms = [...(await directory.worlds()).values()].filter(({ state }) => state !== "leaving");
  const balance = new Balance(nodes, rooms);
  const due = vacant.filter(({ isReleased }) => isReleased || trustsSilence).sort((a, b) => b.load - a.load);
  await Promise.all(due.map(({ world, load }) => directory.place(world, balance.place(world, load))));

  const ours = rooms.filter(({ world, state }) => names.includes(world) && state !== "opening");
  const isSettled = vacant.length === 0 && ours.length === names.length;
  const room = plan.rebalance && isSettled ? balance.worthMoving(ours) : undefined;
  if (room) await directory.askToMove(room);
}
