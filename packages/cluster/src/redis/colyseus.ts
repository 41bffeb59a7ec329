import { createRequire } from "node:module";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import type { Redis, RedisOptions } from "ioredis";
import { PREFIX } from "../settings.js";

// Colyseus's keys and channels have fixed names. A game that has the same Redis would take a node for one of its own
// processes, and ask it to make the game's rooms; so ours all go under a prefix.

type Callback = Parameters<RedisPresence["subscribe"]>[1];

/** ioredis prefixes keys by itself, but not channels. */
class PrefixedPresence extends RedisPresence {
  override subscribe(topic: string, callback: Callback): Promise<this> {
    return super.subscribe(PREFIX + topic, callback);
  }

  override unsubscribe(topic: string, callback?: Callback): Promise<this> {
    return super.unsubscribe(PREFIX + topic, callback);
  }

  override publish(topic: string, data: unknown): Promise<void> {
    return super.publish(PREFIX + topic, data);
  }

  override async channels(pattern = "*"): Promise<string[]> {
    return (await super.channels(PREFIX + pattern)).map((channel) => channel.slice(PREFIX.length));
  }
}

/** A `RedisDriver` keeps a query that has failed, and returns it ever after. So each query is given to a new one. */
class ForgetfulDriver extends RedisDriver {
  constructor(private readonly connection: Redis) {
    super(connection);
  }

  override query(...terms: Parameters<RedisDriver["query"]>): ReturnType<RedisDriver["query"]> {
    return new RedisDriver(this.connection).query(...terms);
  }
}

/** Colyseus's presence and driver, on connections that the node opens, so that it can cut them when Redis is away. */
export class ColyseusRedis {
  readonly presence: RedisPresence;
  readonly driver: RedisDriver;

  private readonly connections: Redis[] = [];

  constructor(options: RedisOptions) {
    // A subscription made during ioredis's handshake fails the handshake.
    const settings = { ...options, keyPrefix: PREFIX, lazyConnect: false, disableClientInfo: true };
    this.presence = new PrefixedPresence(this.connect("@colyseus/redis-presence", settings));
    this.driver = new ForgetfulDriver(this.connect("@colyseus/redis-driver", settings));
    // The node's own connection logs an outage, once.
    for (const connection of this.connections) connection.removeAllListeners("error").on("error", () => undefined);
  }

  close(): void {
    for (const connection of this.connections) connection.disconnect();
  }

  /** A package takes a connection only from its own copy of ioredis, and would read any other as options. */
  private connect(user: string, options: RedisOptions): Redis {
    const require = createRequire(createRequire(import.meta.url).resolve(user));
    const connection = new (require("ioredis") as typeof import("ioredis")).Redis(options);
    connection.duplicate = (changes) => this.connect(user, { ...options, ...changes });
    this.connections.push(connection);
    return connection;
  }
}
