import { matchMaker, type Room, type Server } from "@colyseus/core";
import type { Log } from "@populace/server";
import type { Redis } from "ioredis";
import { colyseusServer } from "../colyseus-server.js";
import { NOT_CLAIMED, nodeRoom, type RoomRequest } from "../node-room.js";
import { FRESH_MS, PREFIX } from "../settings.js";
import { ArrivalHints } from "../worlds/arrival-hints.js";
import type { HostedWorld } from "../worlds/hosted-world.js";
import type { WorldReport } from "../worlds/world-report.js";
import { ColyseusRedis } from "./colyseus.js";
import { isWrongType } from "./connection.js";

const ROOM = "populace";
const NODES = "nodes";
/** The keys of the lists: ours, and Colyseus's two. */
const LISTS = [NODES, "roomcaches", "roomcount"].map((key) => PREFIX + key);
/** The listings of a node that has been silent for this long are deleted. */
const FORGOTTEN_MS = 60_000;

export interface NodeListing {
  readonly id: string;
  readonly url: string;
  /** Nodes that were given the same list of worlds share those between them. */
  readonly group: string;
  /** A slow hash of its tokens. */
  readonly keyring: string;
  readonly isLeaving: boolean;
  /** The worlds that it has recently failed to open, for which other nodes are preferred. */
  readonly shuns: readonly string[];
  /** Those of `shuns` that it will not retry yet. A node of version 0.1.0 lists none. */
  readonly refuses?: readonly string[];
  /** By Redis's clock, as are all times here. */
  readonly listedAt: number;
}

export interface RoomListing extends WorldReport {
  readonly roomId: string;
  readonly node: string;
  readonly url: string;
  readonly listedAt: number;
}

export interface RoomHooks {
  /** The id of the node that should have the room. */
  selectNode(request: RoomRequest): string;
  /** Returns undefined if the world cannot be claimed. */
  host(world: string): Promise<HostedWorld | undefined>;
}

/** The cluster's nodes and the location of each world, through Colyseus's matchmaker. */
export class Directory {
  readonly arrivals: ArrivalHints;

  private readonly colyseus: ColyseusRedis;
  private readonly rooms = new Map<Room, HostedWorld>();
  private server: Server | undefined;
  private clockOffset = 0;

  constructor(private readonly redis: Redis) {
    this.colyseus = new ColyseusRedis(redis.options);
    this.arrivals = new ArrivalHints(this.colyseus.presence);
  }

  get id(): string {
    return matchMaker.processId;
  }

  now(): number {
    return Math.round(performance.now() + this.clockOffset);
  }

  /** Starts this node's Colyseus server, which any node can then ask for a room. */
  async join(url: string, hooks: RoomHooks, log: Log): Promise<void> {
    const host = async (world: string, room: Room): Promise<HostedWorld | undefined> => {
      const hostedWorld = await hooks.host(world);
      if (!hostedWorld) return undefined;
      this.rooms.set(room, hostedWorld);
      void hostedWorld.ended.then(() => this.rooms.delete(room));
      // Every heartbeat lists it again. If this threw, the world would run on without a room.
      await this.listRoom(room, hostedWorld).catch(() => undefined);
      return hostedWorld;
    };
    const { presence, driver } = this.colyseus;
    const selectProcessIdToCreateRoom = async (_: string, request: RoomRequest): Promise<string> =>
      hooks.selectNode(request);
    await this.setClock();
    this.server = colyseusServer({ presence, driver, publicAddress: url, selectProcessIdToCreateRoom }, log);
    this.server.define(ROOM, nodeRoom(host));
    await this.server.listen(0);
  }

  /** Refreshes the listings of this node and its rooms. Returns true if the node was not listed until now. */
  async announce(node: Omit<NodeListing, "id" | "listedAt">): Promise<boolean> {
    await this.setClock();
    const listing: NodeListing = { ...node, id: this.id, listedAt: this.now() };
    const [isNew] = await this.repairing(() =>
      Promise.all([
        this.colyseus.presence.hset(NODES, this.id, JSON.stringify(listing)),
        ...Array.from(this.rooms, ([room, content]) => this.listRoom(room, content)),
      ]),
    );
    return isNew;
  }

  /** The nodes with fresh listings, in the order of their ids. */
  nodes(): Promise<NodeListing[]> {
    return this.repairing(async () => {
      const all = Object.values(await this.colyseus.presence.hgetall(NODES)).map(
        (text) => JSON.parse(text) as NodeListing,
      );
      for (const { id, listedAt } of all) if (this.now() - listedAt > FORGOTTEN_MS) await this.unlist(id);
      return all.filter((node) => this.isFresh(node)).sort((a, b) => (a.id < b.id ? -1 : 1));
    });
  }

  /** By world: its latest room, if that has been heard from lately. */
  async worlds(): Promise<Map<string, RoomListing>> {
    const rooms = (await this.repairing(() => matchMaker.query({ name: ROOM })))
      .map(
        ({ roomId, processId: node, publicAddress: url, metadata }): RoomListing => ({
          ...metadata,
          roomId,
          node,
          url,
        }),
      )
      .filter((room) => this.isFresh(room))
      .sort((a, b) => a.epoch - b.epoch);
    return new Map(rooms.map((room) => [room.world, room]));
  }

  /** If that node does not answer in time, Colyseus makes the room on this one. */
  async createRoom(request: RoomRequest): Promise<void> {
    await matchMaker.createRoom(ROOM, request).catch((error: Error) => {
      if (error.message !== NOT_CLAIMED) throw error;
    });
  }

  /** False if no answer came: a room stays listed for a moment after it has ended, or its node has died or frozen. */
  async askToMove({ roomId }: RoomListing): Promise<boolean> {
    const [{ status }] = await Promise.allSettled([matchMaker.remoteRoomCall(roomId, "handOver", [])]);
    return status === "fulfilled";
  }

  /** Call it once the worlds have ended. */
  async leave(): Promise<void> {
    await this.colyseus.presence.hdel(NODES, this.id);
    await this.server?.gracefullyShutdown(false);
  }

  close(): void {
    this.colyseus.close();
  }

  /** One damaged entry fails every read of its list. Heartbeats rewrite the lists, so deleting them repairs them. */
  private repairing<T>(use: () => Promise<T>): Promise<T> {
    return use().catch(async (error: Error) => {
      if (!(error instanceof SyntaxError || error instanceof TypeError || isWrongType(error))) throw error;
      await this.redis.del(LISTS);
      return use();
    });
  }

  private isFresh({ listedAt }: { listedAt: number }): boolean {
    return this.now() - listedAt <= FRESH_MS;
  }

  private async setClock(): Promise<void> {
    const askedAt = performance.now();
    const [seconds, micros] = await this.redis.time();
    // A delayed answer says little about the present time.
    if (this.clockOffset === 0 || performance.now() - askedAt < FRESH_MS / 5)
      this.clockOffset = Number(seconds) * 1000 + Number(micros) / 1000 - performance.now();
  }

  private listRoom(room: Room, content: HostedWorld): Promise<void> {
    return room.setMetadata({ ...content.report(), listedAt: this.now() });
  }

  private async unlist(id: string): Promise<void> {
    await this.colyseus.driver.cleanup(id);
    await matchMaker.stats.excludeProcess(id);
    await this.colyseus.presence.hdel(NODES, id);
  }
}
