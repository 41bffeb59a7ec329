import { createHash, scryptSync } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, CommandError } from "@populace/core";
import { type Listener, listen } from "@populace/server";
import type { Redis } from "ioredis";
import { BackgroundRenewer } from "./leases/background-renewer.js";
import { FreezeDetector } from "./leases/freeze-detector.js";
import { claim, newLeaseId } from "./leases/lease.js";
import { nodeSite } from "./monitoring.js";
import { OpenFailures } from "./placement/open-failures.js";
import { placeWorlds } from "./placement/placement.js";
import { connectRedis, isFromRedis, isWrongType } from "./redis/connection.js";
import { Directory, type NodeListing } from "./redis/directory.js";
import { PluginRegistry } from "./redis/plugin-registry.js";
import { Router, type WorldLocator } from "./router.js";
import { BEAT_MS, FRESH_MS, LEASE_MS, type NodeOptions } from "./settings.js";
import { HostedWorld, type NodeContext } from "./worlds/hosted-world.js";
import { type Overview, worldsCommand } from "./worlds-command.js";

/** Less than the 30 s after which most supervisors kill. */
const LONGEST_DRAIN_MS = 25_000;
/** A node that gets no answer from Redis for this long cannot tell whether the others could renew their leases. */
const CUT_OFF_MS = LEASE_MS - 2 * BEAT_MS;
const LONGEST_JOIN_MS = 10_000;
/** Redis may have come back just as a node starts, and the other nodes need this long to notice. */
const JOIN_GRACE_MS = 2 * BEAT_MS;
/** A world that only other nodes are configured with stays known for this long after it was last listed. */
const FOREIGN_WORLD_MS = 60_000;
const MAX_DIRECTIONS = 8;

/** One process of a cluster. */
export class Node implements NodeContext, WorldLocator {
  readonly names: readonly string[];
  readonly directory: Directory;
  readonly freezeDetector = new FreezeDetector();
  readonly plugins: PluginRegistry;
  readonly failures: OpenFailures;
  readonly worldsCommand: Command;
  overview: Overview = { nodes: [], rooms: new Map(), takenAt: performance.now() };
  storeFailures = 0;

  private readonly identity: Pick<NodeListing, "url" | "group" | "keyring">;
  private hostedWorlds: HostedWorld[] = [];
  private readonly lastListedAt = new Map<string, number>();
  private readonly claims = new Set<Promise<unknown>>();
  private steadySince = performance.now() - LEASE_MS + JOIN_GRACE_MS;
  private state: "joining" | "serving" | "leaving" | "stopped" = "joining";
  private isPlacing = false;
  private lastFault: string | undefined;

  private constructor(
    readonly url: string,
    readonly options: NodeOptions,
    readonly listener: Listener,
    readonly backgroundRenewer: BackgroundRenewer,
    private readonly redis: Redis,
  ) {
    const { plan, token, hostToken, playerToken, viewerToken } = options;
    this.names = plan.worlds.map(({ name }) => name);
    this.directory = new Directory(redis);
    this.plugins = new PluginRegistry(redis, options.features);
    this.failures = new OpenFailures(options.log);
    this.worldsCommand = worldsCommand(this.names, this);
    const tokens = JSON.stringify([token, hostToken, playerToken, viewerToken].map((given) => given ?? ""));
    const group = createHash("sha256").update(this.names.toSorted().join()).digest("base64url").slice(0, 12);
    this.identity = { url, group, keyring: scryptSync(tokens, "populace", 12).toString("base64url") };
    redis.on("ready", () => {
      this.steadySince = performance.now();
    });
    // Colyseus awaits few of its writes, so a Redis that is full or read-only causes unhandled rejections.
    process.on("unhandledRejection", (error) => {
      if (!isFromRedis(error)) throw error;
      this.logFault(error);
    });
  }

  static async start(options: NodeOptions): Promise<Node> {
    const listener = await listen(options, options.log);
    let backgroundRenewer: BackgroundRenewer | undefined;
    let node: Node | undefined;
    try {
      const url = addressOf(listener, options);
      backgroundRenewer = await BackgroundRenewer.start(options);
      node = new Node(url, options, listener, backgroundRenewer, await connectRedis(options));
      const isLate = await Promise.race([node.join(), sleep(LONGEST_JOIN_MS, true, { ref: false })]);
      if (isLate) throw new CommandError("Redis stopped answering while this node was joining");
      return node;
    } catch (error) {
      if (node) await node.stop();
      backgroundRenewer?.close();
      listener.close();
      throw isFromRedis(error) ? new CommandError(`Redis refused this node: ${error.message}`) : error;
    }
  }

  isRedisUp(): boolean {
    return this.redis.status === "ready" && performance.now() - this.overview.takenAt < FRESH_MS;
  }

  async markUnrunnable(world: string, cause: string): Promise<void> {
    this.failures.add(world, cause);
    await this.announce().catch((error) => this.logFault(error));
  }

  /** Hands its worlds over, and stops. Returns false if the last state of any could not be stored in Redis. */
  async drain(): Promise<boolean> {
    this.state = "leaving";
    const handOver = async (): Promise<boolean> => {
      await this.announce().catch((error) => this.logFault(error));
      // A world that is being claimed has to be handed over too.
      await Promise.allSettled(this.claims);
      return (await Promise.all(this.hostedWorlds.map((hostedWorld) => hostedWorld.handOver()))).every(Boolean);
    };
    const isWhole = await Promise.race([handOver().catch(() => false), sleep(LONGEST_DRAIN_MS, false, { ref: false })]);
    await this.stop();
    return isWhole;
  }

  private async join(): Promise<void> {
    const { directory, identity } = this;
    await directory.join(this.url, (world) => this.host(world));
    const mismatched = (await directory.nodes()).find(
      ({ keyring, url }) => keyring !== identity.keyring && url !== this.url,
    );
    if (mismatched)
      throw new CommandError(`the node at ${mismatched.url} has other tokens than this one: give every node the same`);
    const site = nodeSite(() => ({
      redis: this.isRedisUp(),
      isLeaving: this.state !== "serving",
      worlds: this.hostedWorlds.map((hostedWorld) => hostedWorld.report()),
      offline: this.failures.recent.filter((world) => !this.isOpenAnywhere(world)),
      storeFailures: this.storeFailures,
    }));
    new Router(this.listener, this, site, this.options.log);
    this.state = "serving";
    await this.heartbeat();
    void this.runHeartbeats();
  }

  private async stop(): Promise<void> {
    this.state = "stopped";
    this.listener.close();
    this.freezeDetector.close();
    this.backgroundRenewer.close();
    await Promise.all(this.hostedWorlds.map((hostedWorld) => hostedWorld.abandon()));
    if (this.redis.status === "ready")
      await Promise.race([this.directory.leave().catch(() => undefined), sleep(FRESH_MS, undefined, { ref: false })]);
    this.directory.close();
    this.redis.disconnect();
  }

  private async host(world: string): Promise<HostedWorld | undefined> {
    const isHere = this.hostedWorlds.some((hostedWorld) => hostedWorld.name === world && hostedWorld.worldServer);
    if (this.state !== "serving" || isHere || this.failures.refused.includes(world)) return undefined;
    const claiming = this.claimAndHost(world);
    this.claims.add(claiming);
    return claiming.finally(() => this.claims.delete(claiming));
  }

  private async claimAndHost(world: string): Promise<HostedWorld | undefined> {
    const id = newLeaseId(world);
    // Another world's opening may hold up the answer to the claim.
    const stopKeeping = this.backgroundRenewer.keep(id);
    const claimed = await claim(this.redis, id).catch(async (error: Error) => {
      if (isWrongType(error)) await this.markUnrunnable(world, `its key in Redis is damaged: ${error.message}`);
      else this.logFault(error);
      return undefined;
    });
    if (!claimed || this.state === "stopped") {
      stopKeeping();
      return undefined;
    }
    const hostedWorld = new HostedWorld(world, claimed, this);
    this.hostedWorlds.push(hostedWorld);
    void hostedWorld.ended.then(() => {
      stopKeeping();
      this.hostedWorlds = this.hostedWorlds.filter((other) => other !== hostedWorld);
    });
    return hostedWorld;
  }

  /** Refuses the worlds whose plugin this node lacks, and hands over any that it opened before that plugin was known. */
  private async checkPlugins(): Promise<void> {
    await this.plugins.sync();
    for (const [world, { unknownTags }] of this.options.plan.contentOf) {
      const whyUnrunnable = this.plugins.whyUnrunnable(unknownTags);
      if (!whyUnrunnable) continue;
      this.failures.add(world, whyUnrunnable);
      for (const hostedWorld of this.hostedWorlds) if (hostedWorld.name === world) void hostedWorld.handOver();
    }
  }

  knows(world: string): boolean {
    return this.names.includes(world) || this.lastListedAt.has(world);
  }

  isOpenAnywhere(world: string): boolean {
    return this.nodeOf(world) !== undefined || this.worldServerOf(world) !== undefined;
  }

  worldServerOf(world: string): HostedWorld["worldServer"] {
    const worldServer = this.hostedWorlds.findLast(({ name }) => name === world)?.worldServer;
    worldServer?.setDirections(this.directions(world));
    return worldServer;
  }

  /** The other node that runs a world. No world moves while Redis is away, so the last listing still holds. */
  nodeOf(world: string): string | undefined {
    const room = this.overview.rooms.get(world);
    const isOpen = room?.state === "running" || room?.state === "paused";
    return isOpen && room.url !== this.url ? room.url : undefined;
  }

  directions(world: string): string[] {
    const others = this.overview.nodes.filter(({ id, isLeaving }) => id !== this.directory.id && !isLeaving);
    // Each node lists the nodes after itself first, so that dead nodes' clients spread over the cluster.
    const after = others.filter(({ id }) => id > this.directory.id);
    const urls = [...new Set([...after, ...others].map(({ url }) => url))].slice(0, MAX_DIRECTIONS);
    return [...urls, this.url].map((url) => `${url}/${world}`);
  }

  private async announce(): Promise<void> {
    const { recent: shuns, refused: refuses } = this.failures;
    const isLeaving = this.state !== "serving";
    const isNew = await this.directory.announce({ ...this.identity, isLeaving, shuns, refuses });
    // Redis has been emptied. Nodes that hold worlds need time to write them back, as after an outage.
    if (isNew && this.overview.nodes.length > 0) this.steadySince = performance.now();
  }

  private async runHeartbeats(): Promise<void> {
    while (this.state !== "stopped") {
      await sleep(BEAT_MS, undefined, { ref: false });
      const watchdog = setTimeout(() => this.logSilence(), LEASE_MS).unref();
      await this.heartbeat().catch((error) => this.logFault(error));
      clearTimeout(watchdog);
    }
  }

  /** A frozen or unreachable Redis keeps its connection open for a long time, so no other error is logged. */
  private logSilence(): void {
    if (this.redis.status !== "ready" || this.freezeDetector.hasJustWoken) return;
    const message = "Redis does not answer. Worlds run on, but none is checkpointed, moved or left";
    this.options.log({ level: "error", event: "redisLost", message });
  }

  private async heartbeat(): Promise<void> {
    const { directory, identity } = this;
    if (this.state === "stopped") return;
    await this.checkPlugins().catch((error) => this.logFault(error));
    await this.announce();
    const [nodes, rooms] = await Promise.all([directory.nodes(), directory.worlds()]);
    const now = performance.now();
    if (now - this.overview.takenAt > CUT_OFF_MS) this.steadySince = now;
    // Just after an outage, worlds that are not listed again yet are most likely still where they were.
    const kept = now - this.steadySince < FRESH_MS ? this.overview.rooms : [];
    this.overview = { nodes, rooms: new Map([...kept, ...rooms]), takenAt: now };
    for (const world of rooms.keys()) this.lastListedAt.set(world, now);
    for (const [world, at] of this.lastListedAt) if (now - at > FOREIGN_WORLD_MS) this.lastListedAt.delete(world);
    this.lastFault = undefined;
    for (const { url } of nodes) this.listener.authenticator.trust(url.replace(/^ws/, "http"));
    for (const { name, worldServer } of this.hostedWorlds) worldServer?.setDirections(this.directions(name));

    const group = nodes.filter((node) => node.group === identity.group && !node.isLeaving);
    if (group[0]?.id !== directory.id || this.isPlacing) return;
    this.isPlacing = true;
    void placeWorlds(this.redis, directory, this.options, identity.group, now - this.steadySince > LEASE_MS)
      .catch((error) => this.logFault(error))
      .finally(() => {
        this.isPlacing = false;
      });
  }

  private logFault({ message }: Error): void {
    if (message !== this.lastFault && this.state !== "stopped")
      this.options.log({ level: "warn", event: "clusterFault", message });
    this.lastFault = message;
  }
}

function addressOf({ url }: Listener, { address }: NodeOptions): string {
  if (address === undefined) {
    if (!/^ws:\/\/(0\.0\.0\.0|\[::\]):/.test(url)) return url;
    throw new CommandError("clients are sent from node to node, so say with --address where they reach this one");
  }
  const given = URL.canParse(address) ? new URL(address) : undefined;
  if (!given || !/^wss?:$/.test(given.protocol) || given.pathname !== "/")
    throw new CommandError(`--address takes a host and port, such as ws://10.0.0.5:7777, not "${address}"`);
  return given.origin;
}
