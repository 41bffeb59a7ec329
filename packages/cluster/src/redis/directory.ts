import { matchMaker, Room } from "@colyseus/core";
import type { Redis } from "ioredis";
import { FRESH_MS } from "../settings.js";
import { PREFIX, PrefixedDriver, PrefixedPresence } from "./colyseus.js";
import { isWrongType } from "./connection.js";

const ROOM = "populace";
const NODES = "nodes";
/** The keys of the lists: ours, and Colyseus's two. */
const LISTS = [NODES, "roomcaches", "roomcount"].map((key) => PREFIX + key);
const arrivalsAt = (world: string): string => `arrivals:${world}`;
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

export interface WorldReport {
  readonly world: string;
  readonly epoch: number;
  readonly state: "opening" | "running" | "paused" | "leaving";
  readonly tick: number;
  readonly npcs: number;
  readonly clients: number;
  /** The share of one core that its ticks need. */
  readonly load: number;
  /** Seconds of the run that a crash would lose now. */
  readonly unsaved: number;
  /** Whether Redis has refused its last checkpoint, or is late to take one. */
  readonly isStoreFailing: boolean;
  /** Whether it may be moved just to even out the load. */
  readonly isMovable: boolean;
}

export interface RoomListing extends WorldReport {
  readonly roomId: string;
  readonly node: string;
  readonly url: string;
  readonly listedAt: number;
}

/** What a room holds. */
export interface RoomContent {
  report(): WorldReport;
  handOver(): Promise<boolean>;
  readonly ended: Promise<unknown>;
}

/**
 * The cluster's nodes and the location of each world, through Colyseus's matchmaker. Colyseus is given no transport, so
 * no client ever reaches its frame parser: clients come through our own `Router`.
 */
export class Directory {
  private readonly presence: PrefixedPresence;
  private readonly driver: PrefixedDriver;
  private readonly rooms = new Map<Room, RoomContent>();
  private clockOffset = 0;

  constructor(private readonly redis: Redis) {
    const options = { ...redis.options, lazyConnect: false };
    this.presence = new PrefixedPresence(options);
    this.driver = new PrefixedDriver(options);
  }

  get id(): string {
    return matchMaker.processId;
  }

  now(): number {
    return Math.round(performance.now() + this.clockOffset);
  }

  /** Lets any node ask this one to create a room. `host` returns undefined if the world cannot be claimed. */
  async join(url: string, host: (world: string) => Promise<RoomContent | undefined>): Promise<void> {
    const { rooms } = this;
    const list = (room: Room, content: RoomContent): Promise<void> => this.listRoom(room, content);
    class WorldRoom extends Room {
      override autoDispose = false;
      override patchRate = 0;

      override async onCreate({ world }: { world: string }): Promise<void> {
        const content = await host(world).catch(() => undefined);
        if (content) {
          rooms.set(this, content);
          // Every heartbeat lists it again. If this threw, the room would never be disposed.
          await list(this, content).catch(() => undefined);
        }
        // Colyseus lets a room be disposed only once it has been made.
        void Promise.resolve(content?.ended).then(() => {
          rooms.delete(this);
          setImmediate(() => this.disconnect());
        });
      }

      handOver(): void {
        void rooms.get(this)?.handOver();
      }
    }
    // Colyseus's health checks would unlist a slow node's rooms. The leases decide which nodes are dead.
    matchMaker.setHealthChecksEnabled(false);
    await matchMaker.setup(this.presence, this.driver, url, async (_, { node }) => node);
    matchMaker.defineRoomType(ROOM, WorldRoom);
    await this.setClock();
    await matchMaker.accept();
  }

  /** Refreshes the listings of this node and its rooms. Returns true if the node was not listed until now. */
  async announce(node: Omit<NodeListing, "id" | "listedAt">): Promise<boolean> {
    await this.setClock();
    const listing: NodeListing = { ...node, id: this.id, listedAt: this.now() };
    const [isNew] = await this.repairing(() =>
      Promise.all([
        this.presence.hset(NODES, this.id, JSON.stringify(listing)),
        ...Array.from(this.rooms, ([room, content]) => this.listRoom(room, content)),
      ]),
    );
    return isNew;
  }

  /** The nodes with fresh listings, in the order of their ids. */
  nodes(): Promise<NodeListing[]> {
    return this.repairing(async () => {
      const all = Object.values(await this.presence.hgetall(NODES)).map((text) => JSON.parse(text) as NodeListing);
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
  async place(world: string, node: string): Promise<void> {
    await matchMaker.createRoom(ROOM, { world, node });
  }

  /** False if no answer came: a room stays listed for a moment after it has ended, or its node has died or frozen. */
  async askToMove({ roomId }: RoomListing): Promise<boolean> {
    const [{ status }] = await Promise.allSettled([matchMaker.remoteRoomCall(roomId, "handOver", [])]);
    return status === "fulfilled";
  }

  /** A hint, which may be lost: the inbox is also read on every beat. */
  hintArrivals(world: string): void {
    void this.presence.publish(arrivalsAt(world), true);
  }

  /** Returns the function that unsubscribes. */
  onArrivals(world: string, listener: () => void): () => void {
    void this.presence.subscribe(arrivalsAt(world), listener);
    return () => void this.presence.unsubscribe(arrivalsAt(world), listener);
  }

  async leave(): Promise<void> {
    await matchMaker.gracefullyShutdown();
    await this.unlist(this.id);
  }

  close(): void {
    this.presence.disconnect();
    this.driver.disconnect();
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

  private listRoom(room: Room, content: RoomContent): Promise<void> {
    return room.setMetadata({ ...content.report(), listedAt: this.now() });
  }

  private async unlist(id: string): Promise<void> {
    await this.driver.cleanup(id);
    await matchMaker.stats.excludeProcess(id);
    await this.presence.hdel(NODES, id);
  }
}
