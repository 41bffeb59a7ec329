import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Presence } from "@colyseus/core";
import { ROOM_SCHEME } from "@populace/client";
import type { RoomWorld } from "@populace/rooms";
import { importAccounts, type Simulation } from "@populace/toolkit";
import { expiryOf } from "../leases/lease.js";
import { accountStore } from "../redis/accounts.js";
import { PluginRegistry } from "../redis/plugin-registry.js";
import { BEAT_MS, LEASE_MS, PREFIX, type RedisSettings, type WorldOptions } from "../settings.js";
import { ArrivalHints } from "./arrival-hints.js";
import type { HostedWorld, WorldOwner } from "./hosted-world.js";
import { WorldHost } from "./world-host.js";

/** The last owner may have died, or be handing the world over, so its lease is waited out. */
const LONGEST_CLAIM_MS = LEASE_MS + 2 * BEAT_MS;
const CLAIM_POLL_MS = 100;
const OPTION_NAMES = { redis: "redis", acceptDataLoss: "acceptDataLoss" };

export interface LeasedWorld extends RoomWorld {
  readonly simulation: Simulation;
}

/** The rooms of a process share a host for each Redis. It stops with the last of them, so that the process can end. */
const hosts = new Map<string, { readonly starting: Promise<WorldHost>; users: number }>();

async function borrowHost(settings: RedisSettings): Promise<{ host: WorldHost; giveBack(): Promise<void> }> {
  const key = JSON.stringify([settings.redis, settings.acceptDataLoss]);
  const shared = hosts.get(key) ?? { starting: WorldHost.start(settings, OPTION_NAMES), users: 0 };
  hosts.set(key, shared);
  shared.users++;
  const isLastUser = (): boolean => --shared.users === 0 && hosts.delete(key);
  const host = await shared.starting.catch((error) => {
    isLastUser();
    throw error;
  });
  const giveBack = async (): Promise<void> => {
    if (!isLastUser()) return;
    await host.stop();
    host.redis.disconnect();
  };
  return { host, giveBack };
}

async function claimPatiently(
  host: WorldHost,
  options: WorldOptions,
  owner: WorldOwner,
): Promise<HostedWorld | undefined> {
  const until = performance.now() + LONGEST_CLAIM_MS;
  let firstExpiry = 0;
  for (;;) {
    const hostedWorld = await host.claim(options, owner);
    if (hostedWorld) return hostedWorld;
    const expiry = await expiryOf(host.redis, options.name);
    firstExpiry ||= expiry;
    const isOwnerAlive = expiry - firstExpiry > 2 * BEAT_MS;
    if (isOwnerAlive || performance.now() > until) return undefined;
    await sleep(CLAIM_POLL_MS);
  }
}

/** A game's room, as the owner of one world. */
class RoomOwner implements WorldOwner {
  readonly plugins: PluginRegistry;
  readonly arrivals: ArrivalHints;
  readonly commands = [];
  /** Rejects with the cause if the world cannot be opened. */
  readonly opening: Promise<Simulation>;

  private waiter: { resolve(simulation: Simulation): void; reject(error: Error): void } | undefined;

  constructor(
    private readonly host: WorldHost,
    private readonly options: WorldOptions,
    presence: Presence,
  ) {
    this.plugins = new PluginRegistry(host.redis, options.features);
    this.arrivals = new ArrivalHints(presence, PREFIX);
    this.opening = new Promise((resolve, reject) => {
      this.waiter = { resolve, reject };
    });
  }

  now(): number {
    return Date.now();
  }

  isRedisUp(): boolean {
    return this.host.redis.status === "ready";
  }

  /** A game may name its worlds as it creates their rooms, so only it can rule one out. */
  knows(world: string): boolean {
    return this.options.worlds?.includes(world) ?? true;
  }

  directions(world: string): string[] {
    return [ROOM_SCHEME + world];
  }

  opened(_world: string, simulation: Simulation): void {
    this.waiter?.resolve(simulation);
    this.waiter = undefined;
  }

  async failed(world: string, cause: string): Promise<void> {
    if (this.waiter) this.waiter.reject(new Error(cause));
    else this.options.log({ level: "error", event: "worldFailed", message: `${world}: ${cause}`, world });
  }
}

/** Resolves once the world runs, or with undefined if it is another's. Rejects with the cause if it cannot be opened. */
export async function leaseWorld(options: WorldOptions, presence: Presence): Promise<LeasedWorld | undefined> {
  const { host, giveBack } = await borrowHost(options);
  const owner = new RoomOwner(host, options, presence);
  const world = await owner.plugins
    .sync()
    .then(() => importAccounts(join(options.saves, options.name), accountStore(host.redis, options), options.log))
    .then(() => claimPatiently(host, options, owner))
    .catch(async (error) => {
      await giveBack();
      throw error;
    });
  const ended = Promise.resolve(world?.ended).then(giveBack);
  const simulation = await Promise.race([owner.opening, ended]);
  if (!world || !simulation) return undefined;
  return {
    simulation,
    ended,
    get worldServer() {
      return world.worldServer;
    },
    close: () => world.close().then(() => ended),
  };
}
