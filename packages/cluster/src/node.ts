import { createHash, scryptSync } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, CommandError } from "@populace/core";
import { accountsOf, type Listener, listen } from "@populace/server";
import { importAccounts } from "@populace/toolkit";
import { nodeSite } from "./monitoring.js";
import { OpenFailures } from "./placement/open-failures.js";
import { Placement } from "./placement/placement.js";
import { accountStore } from "./redis/accounts.js";
import { isFromRedis, isWrongType } from "./redis/connection.js";
import { Directory, type NodeListing } from "./redis/directory.js";
import { PluginRegistry } from "./redis/plugin-registry.js";
import { Router, type WorldLocator } from "./router.js";
import { BEAT_MS, FRESH_MS, LEASE_MS, LONGEST_DRAIN_MS, type NodeOptions, type WorldOptions } from "./settings.js";
import type { ArrivalHints } from "./worlds/arrival-hints.js";
import type { HostedWorld, WorldOwner } from "./worlds/hosted-world.js";
import { WorldHost } from "./worlds/world-host.js";
import { type Overview, worldsCommand } from "./worlds-command.js";

const OPTION_NAMES = { redis: "--redis", acceptDataLoss: "--accept-data-loss" };
/** A node that gets no answer from Redis for this long cannot tell whether the others could renew their leases. */
const CUT_OFF_MS = LEASE_MS - 2 * BEAT_MS;
const LONGEST_JOIN_MS = 10_000;
/** Redis may have come back just as a node starts, and the other nodes need this long to notice. */
const JOIN_GRACE_MS = 2 * BEAT_MS;
/** A world that only other nodes are configured with stays known for this long after it was last listed. */
const FOREIGN_WORLD_MS = 60_000;
const MAX_DIRECTIONS = 8;

/** One process of a cluster: a Colyseus server whose rooms are the worlds of a cluster file. */
export class Node implements WorldOwner, WorldLocator {
  readonly names: readonly string[];
  readonly plugins: PluginRegistry;
  readonly arrivals: ArrivalHints;
  readonly commands: readonly Command[];
  overview: Overview = { nodes: [], rooms: new Map(), takenAt: performance.now() };

  private readonly directory: Directory;
  private readonly placement: Placement;
  private readonly failures: OpenFailures;
  private readonly identity: Pick<NodeListing, "url" | "group" | "keyring">;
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
    private readonly worldHost: WorldHost,
  ) {
    const { redis } = worldHost;
    const { plan, token, hostToken, playerToken, viewerToken } = options;
    this.names = plan.worlds.map(({ name }) => name);
    this.directory = new Directory(redis);
    this.arrivals = this.directory.arrivals;
    this.plugins = new PluginRegistry(redis, options.features);
    this.failures = new OpenFailures(options.log);
    this.commands = [worldsCommand(this.names, this)];
    const tokens = JSON.stringify([token, hostToken, playerToken, viewerToken].map((given) => given ?? ""));
    const group = createHash("sha256").update(this.names.toSorted().join()).digest("base64url").slice(0, 12);
    this.identity = { url, group, keyring: scryptSync(tokens, "populace", 12).toString("base64url") };
    this.placement = new Placement(redis, this.directory, options, group);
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
    const listener = await listen({ ...options, hasAccounts: accountsOf(options.features) !== undefined }, options.log);
    let node: Node | undefined;
    try {
      const url = addressOf(listener, options);
      node = new Node(url, options, listener, await WorldHost.start(options, OPTION_NAMES));
      await importAccounts(options.saves, accountStore(node.worldHost.redis, options), options.log);
      const isLate = await Promise.race([node.join(), sleep(LONGEST_JOIN_MS, true, { ref: false })]);
      if (isLate) throw new CommandError("Redis stopped answering while this node was joining");
      return node;
    } catch (error) {
      if (node) await node.stop();
      listener.close();
      throw isFromRedis(error) ? new CommandError(`Redis refused this node: ${error.message}`) : error;
    }
  }

  isRedisUp(): boolean {
    return this.worldHost.redis.status === "ready" && performance.now() - this.overview.takenAt < FRESH_MS;
  }

  now(): number {
    return this.directory.now();
  }

  opened(world: string): void {
    this.failures.clear(world);
  }

  /** Announces that this node cannot run a world, so that another is tried. Resolves once all nodes can read that. */
  async failed(world: string, cause: string): Promise<void> {
    this.failures.add(world, cause);
    await this.announce().catch((error) => this.logFault(error));
  }

  /** Hands its worlds over, and stops. Returns false if the last state of any could not be stored in Redis. */
  async drain(): Promise<boolean> {
    this.state = "leaving";
    const handOver = async (): Promise<boolean> => {
      // It also tells the clients of a node that has only just started.
      await this.heartbeat().catch((error) => this.logFault(error));
      // A world that is being claimed has to be handed over too.
      await Promise.allSettled(this.claims);
      return (await Promise.all(this.worldHost.worlds.map((hostedWorld) => hostedWorld.handOver()))).every(Boolean);
    };
    const isWhole = await Promise.race([handOver().catch(() => false), sleep(LONGEST_DRAIN_MS, false, { ref: false })]);
    await this.stop();
    return isWhole;
  }

  private async join(): Promise<void> {
    const { directory, identity } = this;
    await directory.join(
      this.url,
      { selectNode: (request) => this.placement.selectNode(request), host: (world) => this.host(world) },
      this.options.log,
    );
    const mismatched = (await directory.nodes()).find(
      ({ keyring, url }) => keyring !== identity.keyring && url !== this.url,
    );
    if (mismatched)
      throw new CommandError(`the node at ${mismatched.url} has other tokens than this one: give every node the same`);
    const site = nodeSite(() => ({
      redis: this.isRedisUp(),
      isLeaving: this.state !== "serving",
      worlds: this.worldHost.worlds.map((hostedWorld) => hostedWorld.report()),
      offline: this.failures.recent.filter((world) => !this.isOpenAnywhere(world)),
      storeFailures: this.worldHost.storeFailures,
    }));
    new Router(this.listener, this, site, this.options.log);
    this.state = "serving";
    await this.heartbeat();
    void this.runHeartbeats();
  }

  private async stop(): Promise<void> {
    this.state = "stopped";
    this.listener.close();
    await this.worldHost.stop();
    if (this.worldHost.redis.status === "ready")
      await Promise.race([this.directory.leave().catch(() => undefined), sleep(FRESH_MS, undefined, { ref: false })]);
    this.directory.close();
    this.worldHost.redis.disconnect();
  }

  private async host(world: string): Promise<HostedWorld | undefined> {
    const isHere = this.worldHost.worlds.some((hostedWorld) => hostedWorld.name === world && hostedWorld.worldServer);
    if (this.state !== "serving" || isHere || this.failures.refused.includes(world)) return undefined;
    const claiming = this.worldHost.claim(this.optionsOf(world), this).catch(async (error: Error) => {
      if (isWrongType(error)) await this.failed(world, `its key in Redis is damaged: ${error.message}`);
      else this.logFault(error);
      return undefined;
    });
    this.claims.add(claiming);
    return claiming.finally(() => this.claims.delete(claiming));
  }

  private optionsOf(name: string): WorldOptions {
    const { worlds, prototypes, checkpointSeconds, contentOf } = this.options.plan;
    const { file, seed, sidecar } = worlds.find((world) => world.name === name) ?? {};
    const allPrototypes = contentOf.get(name)?.prototypes;
    return { ...this.options, name, file, seed, sidecar, prototypes, allPrototypes, checkpointSeconds };
  }

  /** Refuses the worlds whose plugin this node lacks, and hands over any that it opened before that plugin was known. */
  private async checkPlugins(): Promise<void> {
    await this.plugins.sync();
    for (const [world, { unknownTags }] of this.options.plan.contentOf) {
      const whyUnrunnable = this.plugins.whyUnrunnable(unknownTags);
      if (!whyUnrunnable) continue;
      this.failures.add(world, whyUnrunnable);
      for (const hostedWorld of this.worldHost.worlds) if (hostedWorld.name === world) void hostedWorld.handOver();
    }
  }

  knows(world: string): boolean {
    return this.names.includes(world) || this.lastListedAt.has(world);
  }

  isOpenAnywhere(world: string): boolean {
    return this.nodeOf(world) !== undefined || this.worldServerOf(world) !== undefined;
  }

  worldServerOf(world: string): HostedWorld["worldServer"] {
    const worldServer = this.worldHost.worlds.findLast(({ name }) => name === world)?.worldServer;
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
    const urls = [...new Set([this.nodeOf(world) ?? [], [...after, ...others].map(({ url }) => url)].flat())];
    return [...urls.slice(0, MAX_DIRECTIONS), this.url].map((url) => `${url}/${world}`);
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
    if (this.worldHost.redis.status !== "ready" || this.worldHost.freezeDetector.hasJustWoken) return;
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
    for (const { name, worldServer } of this.worldHost.worlds) worldServer?.setDirections(this.directions(name));

    const group = nodes.filter((node) => node.group === identity.group && !node.isLeaving);
    if (group[0]?.id !== directory.id || this.isPlacing) return;
    this.isPlacing = true;
    void this.placement
      .run(now - this.steadySince > LEASE_MS)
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
