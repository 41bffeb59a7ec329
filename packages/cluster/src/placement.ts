import type { Redis } from "ioredis";
import { Balance } from "./balance.js";
import type { Directory } from "./directory.js";
import type { NodeOptions } from "./settings.js";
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
  { plan, log }: Pick<NodeOptions, "plan" | "log">,
  group: string,
  trustsSilence: boolean,
): Promise<void> {
  const names = plan.worlds.map(({ name }) => name);
  const vacant = await vacancies(redis, names, directory.now());
  const rooms = [...(await directory.worlds()).values()].filter(({ state }) => state !== "leaving");
  const due = vacant.filter(({ isReleased }) => isReleased || trustsSilence).sort((a, b) => b.load - a.load);
  // A node says that it is leaving, or shuns a world, before it lets go: so this is read after the vacancies.
  const nodes = (await directory.nodes()).filter((node) => node.group === group && !node.isLeaving);
  if (nodes.length === 0) return;
  const balance = new Balance(nodes, rooms);
  await Promise.all(
    due.map(({ world, load }) => {
      const node = balance.place(world, load);
      return node && directory.place(world, node);
    }),
  );

  const ours = rooms.filter(({ world, state }) => names.includes(world) && state !== "opening");
  // One that no node can open must not hold up the rest.
  const running = new Set(ours.map(({ world }) => world));
  const isHopeless = (world: string): boolean => nodes.every(({ shuns }) => shuns.includes(world));
  const isSettled =
    vacant.every(({ world }) => isHopeless(world)) && names.every((world) => running.has(world) || isHopeless(world));
  const room = plan.rebalance && isSettled ? balance.worthMoving(ours) : undefined;
  if (!room || (await directory.askToMove(room))) return;
  const message = `the node at ${room.url} did not answer a request to move ${room.world}. If it is dead, its worlds resume elsewhere`;
  log({ level: "warn", event: "nodeSilent", message });
}
