import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import type { Redis, RedisOptions } from "ioredis";

// Colyseus's keys and channels have fixed names. A game that has the same Redis would take a node for one of its own
// processes, and ask it to make the game's rooms; so ours all go under a prefix.

export const PREFIX = "populace:1:";

type Callback = Parameters<RedisPresence["subscribe"]>[1];

/** Ignores a connection's errors. The node's own connection logs an outage, once. */
function silence(connection: Pick<Redis, "removeAllListeners">): void {
  connection.removeAllListeners("error").on("error", () => undefined);
}

/** ioredis prefixes keys by itself, but not channels. */
export class PrefixedPresence extends RedisPresence {
  constructor(options: RedisOptions) {
    super({ ...options, keyPrefix: PREFIX });
    // A subscription made during ioredis's handshake fails the handshake, and is then lost.
    Object.assign(this.sub.options, { enableReadyCheck: false, disableClientInfo: true });
    for (const connection of [this.pub, this.sub]) silence(connection as Redis);
  }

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

  disconnect(): void {
    for (const connection of [this.pub, this.sub]) connection.disconnect();
  }
}

export class PrefixedDriver extends RedisDriver {
  private readonly connection = (this as unknown as Record<string, Redis>)._client;

  constructor(options: RedisOptions) {
    super({ ...options, keyPrefix: PREFIX });
    silence(this.connection);
  }

  override query(...terms: Parameters<RedisDriver["query"]>): ReturnType<RedisDriver["query"]> {
    return super.query(...terms).catch((error) => {
      // The driver caches the failed promise, and would return it for every later query.
      Object.assign(this, { _concurrentRoomCacheRequest: undefined, _roomCacheRequestByName: {} });
      throw error;
    });
  }

  disconnect(): void {
    this.connection.disconnect();
  }
}
