import { createHash, scryptSync } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Listener, listen } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import type { Redis } from "ioredis";
import { Alarm } from "./alarm.js";
import { Directory, type NodeListing } from "./directory.js";
import { Door } from "./door.js";
import { HostedWorld, type Household } from "./hosted-world.js";
import { LeaseKeeper } from "./lease-keeper.js";
import { nodeSite } from "./node-site.js";
import { OpenFailures } from "./open-failures.js";
import { type Overview, worldsCommand } from "./overview.js";
import { placeWorlds } from "./placement.js";
import { PluginRegistry } from "./plugins.js";
import { connectRedis, isFromRedis, isWrongType } from "./redis.js";
import { BEAT_MS, ClusterError, type ClusterNode, FRESH_MS, LEASE_MS, type NodeOptions } from "./settings.js";
import { claim, newLeaseId } from "./store.js";
import { Wakefulness } from "./wakefulness.js";

/** Less than the 30 s after which most supervisors kill. */
const LONGEST_DRAIN_MS = 25_000;
/** A node that hears nothing for this long cannot tell whether the others could renew their leases. */
const DEAF_MS = LEASE_MS - 2 * BEAT_MS;
const LONGEST_JOIN_MS = 10_000;
/** Redis may have come back just as a node starts, and the others need this long to find that out. */
const NEWCOMER_MS = 2 * BEAT_MS;
/** A world that only other nodes list is still known for this long after it was last heard of. */
const HEARSAY_MS = 60_000;
const MOST_DIRECTIONS = 8;

/** One process of a cluster. */
export class Node implements ClusterNode, Household {
  readonly directory: Directory;
  readonly wakefulness = new Wakefulness();
  readonly plugins: PluginRegistry;
  readonly failures: OpenFailures;
  storeFailures = 0;

  private readonly names: readonly string[];
  private readonly identity: Pick<NodeListing, "url" | "group" | "keyring">;
  private readonly hostedWorlds = new Set<HostedWorld>();
  private readonly heardOfAt = new Map<string, number>();
  private readonly claims = new Set<Promise<unknown>>();
  private readonly alarm = new Alarm();
  private overview: Overview = { nodes: [], rooms: new Map(), takenAt: performance.now() };
  private steadySince = performance.now() - LEASE_MS + NEWCOMER_MS;
  private state: "joining" | "serving" | "leaving" | "stopped" = "joining";
  private isPlacing = false;
  private lastFault: string | undefined;

  private constructor(
    readonly url: string,
    readonly options: NodeOptions,
    readonly listener: Listener,
    readonly keeper: LeaseKeeper,
    private readonly redis: Redis,
  ) {
    const { plan, token, hostToken, playerToken, viewerToken } = options;
    this.names = plan.worlds.map(({ name }) => name);
    this.directory = new Directory(redis);
    this.plugins = new PluginRegistry(redis, options.features);
    this.failures = new OpenFailures(options.log);
    this.identity = {
      url,
      group: createHash("sha256").update(this.names.toSorted().join()).digest("base64url").slice(0, 12),
      keyring: scryptSync(
        JSON.stringify([token, hostToken, playerToken, viewerToken].map((given) => given ?? "")),
        "populace",
        12,
      ).toString("base64url"),
    };
    redis.on("ready", () => {
      this.steadySince = performance.now();
    });
    // Colyseus waits for few of its writes, which a Redis that is full or read-only refuses.
    process.on("unhandledRejection", (error) => {
      if (!isFromRedis(error)) throw error;
      this.complain(error);
    });
  }

  static async start(options: NodeOptions): Promise<Node> {
    const listener = await listen(options, options.log);
    let keeper: LeaseKeeper | undefined;
    let node: Node | undefined;
    try {
      const url = addressOf(listener, options);
      keeper = await LeaseKeeper.start(options);
      node = new Node(url, options, listener, keeper, await connectRedis(options));
      const isLate = await Promise.race([node.join(), sleep(LONGEST_JOIN_MS, true, { ref: false })]);
      if (isLate) throw new ClusterError("Redis stopped answering while this node was joining");
      return node;
    } catch (error) {
      if (node) await node.stop();
      keeper?.close();
      listener.close();
      throw isFromRedis(error) ? new ClusterError(`Redis refused this node: ${error.message}`) : error;
    }
  }

  isRedisUp(): boolean {
    return this.redis.status === "ready" && performance.now() - this.overview.takenAt < FRESH_MS;
  }

  async shun(world: string, cause: string): Promise<void> {
    this.failures.add(world, cause);
    await this.announce().catch((error) => this.complain(error));
  }

  furnish(simulation: Simulation): void {
    simulation.addCommand(
      worldsCommand(
        this.names,
        () => this.overview,
        () => this.isRedisUp(),
      ),
    );
  }

  async drain(): Promise<boolean> {
    this.state = "leaving";
    const handOver = async (): Promise<boolean> => {
      await this.announce().catch((error) => this.complain(error));
      // One whose claim is under way will yet join them.
      await Promise.allSettled(this.claims);
      return (await Promise.all(Array.from(this.hostedWorlds, (hostedWorld) => hostedWorld.handOver()))).every(Boolean);
    };
    const isWhole = await Promise.race([handOver().catch(() => false), sleep(LONGEST_DRAIN_MS, false, { ref: false })]);
    await this.stop();
    return isWhole;
  }

  private async join(): Promise<void> {
    const { directory, identity } = this;
    await directory.join(this.url, (world) => this.occupy(world));
    const stranger = (await directory.nodes()).find(
      ({ keyring, url }) => keyring !== identity.keyring && url !== this.url,
    );
    if (stranger)
      throw new ClusterError(`the node at ${stranger.url} has other tokens than this one: give every node the same`);
    const site = nodeSite(() => ({
      redis: this.isRedisUp(),
      isLeaving: this.state !== "serving",
      worlds: Array.from(this.hostedWorlds, (hostedWorld) => hostedWorld.report()),
      offline: this.failures.recent.filter((world) => !this.isOpenAnywhere(world)),
      storeFailures: this.storeFailures,
    }));
    const whereabouts = {
      names: this.names,
      knows: (world: string) => this.names.includes(world) || this.heardOfAt.has(world),
      here: (world: string) => this.worldServerOf(world),
      elsewhere: (world: string) => this.nodeOf(world),
      directions: (world: string) => this.directions(world),
    };
    new Door(this.listener, whereabouts, site, this.options.log);
    this.state = "serving";
    await this.beat();
    void this.keepBeating();
  }

  private async stop(): Promise<void> {
    this.state = "stopped";
    this.alarm.ring();
    this.listener.close();
    this.wakefulness.close();
    this.keeper.close();
    await Promise.all(Array.from(this.hostedWorlds, (hostedWorld) => hostedWorld.abandon()));
    if (this.redis.status === "ready")
      await Promise.race([this.directory.leave().catch(() => undefined), sleep(FRESH_MS, undefined, { ref: false })]);
    this.directory.close();
    this.redis.disconnect();
  }

  private async occupy(world: string): Promise<HostedWorld | undefined> {
    const isHere = Array.from(this.hostedWorlds).some(
      (hostedWorld) => hostedWorld.name === world && hostedWorld.worldServer,
    );
    if (this.state !== "serving" || isHere || this.failures.refused.includes(world)) return undefined;
    const claiming = this.moveIn(world);
    this.claims.add(claiming);
    return claiming.finally(() => this.claims.delete(claiming));
  }

  private async moveIn(world: string): Promise<HostedWorld | undefined> {
    const id = newLeaseId(world);
    // Another world's opening may hold up the answer to the claim.
    const stopKeeping = this.keeper.keep(id);
    const claimed = await claim(this.redis, id).catch(async (error: Error) => {
      if (isWrongType(error)) await this.shun(world, `its key in Redis is damaged: ${error.message}`);
      else this.complain(error);
      return undefined;
    });
    if (!claimed || this.state === "stopped") {
      stopKeeping();
      return undefined;
    }
    const hostedWorld = new HostedWorld(world, claimed, this);
    this.hostedWorlds.add(hostedWorld);
    void hostedWorld.ended.then(() => {
      stopKeeping();
      this.hostedWorlds.delete(hostedWorld);
    });
    return hostedWorld;
  }

  /** It claims no world whose plugin it lacks, and gives up one that it began before any node had that plugin. */
  private async checkPlugins(): Promise<void> {
    await this.plugins.sync();
    for (const [world, tags] of this.options.plan.unknownTagsOf) {
      const objection = this.plugins.objection(tags);
      if (!objection) continue;
      this.failures.add(world, objection);
      for (const hostedWorld of this.hostedWorlds) if (hostedWorld.name === world) void hostedWorld.handOver();
    }
  }

  private isOpenAnywhere(world: string): boolean {
    return this.nodeOf(world) !== undefined || this.worldServerOf(world) !== undefined;
  }

  private worldServerOf(world: string): HostedWorld["worldServer"] {
    const worldServer = Array.from(this.hostedWorlds).findLast(({ name }) => name === world)?.worldServer;
    worldServer?.direct(this.directions(world));
    return worldServer;
  }

  /** While Redis is away nothing moves, so what was last heard still holds. */
  private nodeOf(world: string): string | undefined {
    const room = this.overview.rooms.get(world);
    const isOpen = room?.state === "running" || room?.state === "paused";
    return isOpen && room.url !== this.url ? room.url : undefined;
  }

  private directions(world: string): string[] {
    const others = this.overview.nodes.filter(({ id, isLeaving }) => id !== this.directory.id && !isLeaving);
    // Each node names those that follow it, so that a dead node's clients do not all ask the same one.
    const after = others.filter(({ id }) => id > this.directory.id);
    const urls = [...new Set([...after, ...others].map(({ url }) => url))].slice(0, MOST_DIRECTIONS);
    return [...urls, this.url].map((url) => `${url}/${world}`);
  }

  private async announce(): Promise<void> {
    const { recent: shuns, refused: refuses } = this.failures;
    const isNew = await this.directory.announce({
      ...this.identity,
      isLeaving: this.state !== "serving",
      shuns,
      refuses,
    });
    // Redis has been emptied. Nodes that hold worlds need time to write them back, as after an outage.
    if (isNew && this.overview.nodes.length > 0) this.steadySince = performance.now();
  }

  private async keepBeating(): Promise<void> {
    while (this.state !== "stopped") {
      await this.alarm.sleep(BEAT_MS);
      const watchdog = setTimeout(() => this.tellOfSilence(), LEASE_MS).unref();
      await this.beat().catch((error) => this.complain(error));
      clearTimeout(watchdog);
    }
  }

  /** A Redis that is frozen or cut off keeps its connection for a long time yet. */
  private tellOfSilence(): void {
    if (this.redis.status !== "ready" || this.wakefulness.hasJustWoken) return;
    const message = "Redis does not answer. Worlds run on, but none is checkpointed, moved or left";
    this.options.log({ level: "error", event: "redisLost", message });
  }

  private async beat(): Promise<void> {
    const { directory, identity } = this;
    if (this.state === "stopped") return;
    await this.checkPlugins().catch((error) => this.complain(error));
    await this.announce();
    const [nodes, rooms] = await Promise.all([directory.nodes(), directory.worlds()]);
    const now = performance.now();
    if (now - this.overview.takenAt > DEAF_MS) this.steadySince = now;
    // Just after an outage, those that have yet to be listed again are most likely where they were.
    const kept = now - this.steadySince < FRESH_MS ? this.overview.rooms : [];
    this.overview = { nodes, rooms: new Map([...kept, ...rooms]), takenAt: now };
    for (const world of rooms.keys()) this.heardOfAt.set(world, now);
    for (const [world, at] of this.heardOfAt) if (now - at > HEARSAY_MS) this.heardOfAt.delete(world);
    this.lastFault = undefined;
    for (const { url } of nodes) this.listener.authenticator.trust(url.replace(/^ws/, "http"));
    for (const { name, worldServer } of this.hostedWorlds) worldServer?.direct(this.directions(name));

    const group = nodes.filter((node) => node.group === identity.group && !node.isLeaving);
    if (group[0]?.id !== directory.id || this.isPlacing) return;
    this.isPlacing = true;
    void placeWorlds(this.redis, directory, this.options, identity.group, now - this.steadySince > LEASE_MS)
      .catch((error) => this.complain(error))
      .finally(() => {
        this.isPlacing = false;
      });
  }

  private complain({ message }: Error): void {
    if (message !== this.lastFault && this.state !== "stopped")
      this.options.log({ level: "warn", event: "clusterFault", message });
    this.lastFault = message;
  }
}

function addressOf({ url }: Listener, { address }: NodeOptions): string {
  if (address === undefined) {
    if (!/^ws:\/\/(0\.0\.0\.0|\[::\]):/.test(url)) return url;
    throw new ClusterError("clients are sent from node to node, so say with --address where they reach this one");
  }
  const given = URL.canParse(address) ? new URL(address) : undefined;
  if (!given || !/^wss?:$/.test(given.protocol) || given.pathname !== "/")
    throw new ClusterError(`--address takes a host and port, such as ws://10.0.0.5:7777, not "${address}"`);
  return given.origin;
}
