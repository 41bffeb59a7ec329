import type { Redis } from "ioredis";
import { vacancies } from "../leases/lease.js";
import type { RoomRequest } from "../node-room.js";
import type { Directory } from "../redis/directory.js";
import type { NodeOptions } from "../settings.js";
import { LoadBalancer } from "./load-balancer.js";

/**
 * Colyseus does not bring back a dead process's rooms, nor move a room. So this asks it for a room for each unowned
 * world, and may ask one to move. One node does this for all, but two at once would do no harm, as only one claim can win.
 */
export class Placement {
  private loadBalancer = new LoadBalancer([], []);

  constructor(
    private readonly redis: Redis,
    private readonly directory: Directory,
    private readonly options: Pick<NodeOptions, "plan" | "log">,
    private readonly group: string,
  ) {}

  /** Colyseus's `selectProcessIdToCreateRoom`. Its own choice goes by the number of rooms, and this by their load. */
  selectNode({ world, load }: RoomRequest): string {
    return this.loadBalancer.place(world, load) ?? this.directory.id;
  }

  /** `trustsExpiry` is false just after a Redis outage, when an expired lease may belong to a live node. */
  async run(trustsExpiry: boolean): Promise<void> {
    const { directory } = this;
    const { plan, log } = this.options;
    const names = plan.worlds.map(({ name }) => name);
    const vacant = await vacancies(this.redis, names, directory.now());
    const rooms = [...(await directory.worlds()).values()].filter(({ state }) => state !== "leaving");
    // Read after the vacancies: a node announces that it is leaving, or cannot run a world, before it releases it.
    const nodes = (await directory.nodes()).filter((node) => node.group === this.group && !node.isLeaving);
    if (nodes.length === 0) return;
    this.loadBalancer = new LoadBalancer(nodes, rooms);
    const due = vacant
      .filter(({ isReleased }) => isReleased || trustsExpiry)
      .filter(({ world }) => nodes.some(({ refuses }) => !refuses?.includes(world)))
      .sort((a, b) => b.load - a.load);
    await Promise.all(due.map(({ world, load }) => directory.createRoom({ world, load })));

    const ours = rooms.filter(({ world, state }) => names.includes(world) && state !== "opening");
    // A world that no node can open must not hold up rebalancing.
    const running = new Set(ours.map(({ world }) => world));
    const isUnrunnable = (world: string): boolean => nodes.every(({ shuns }) => shuns.includes(world));
    const isSettled =
      vacant.every(({ world }) => isUnrunnable(world)) &&
      names.every((world) => running.has(world) || isUnrunnable(world));
    const room = plan.rebalance && isSettled ? this.loadBalancer.worthMoving(ours) : undefined;
    if (!room || (await directory.askToMove(room))) return;
    const message = `the node at ${room.url} did not answer a request to move ${room.world}. If it is dead, its worlds resume elsewhere`;
    log({ level: "warn", event: "nodeSilent", message });
  }
}
