import type { Redis } from "ioredis";
import { BackgroundRenewer } from "../leases/background-renewer.js";
import { FreezeDetector } from "../leases/freeze-detector.js";
import { claim, newLeaseId } from "../leases/lease.js";
import { connectRedis, type OptionNames } from "../redis/connection.js";
import type { RedisSettings, WorldOptions } from "../settings.js";
import { HostedWorld, type HostServices, type WorldOwner } from "./hosted-world.js";

/** The worlds that one process holds leases on, in one Redis. */
export class WorldHost implements HostServices {
  readonly freezeDetector = new FreezeDetector();
  worlds: readonly HostedWorld[] = [];
  storeFailures = 0;

  private isClosed = false;

  private constructor(
    readonly redis: Redis,
    readonly backgroundRenewer: BackgroundRenewer,
  ) {}

  /** Throws a `CommandError` if Redis cannot be used. */
  static async start(settings: RedisSettings, names: OptionNames): Promise<WorldHost> {
    const backgroundRenewer = await BackgroundRenewer.start(settings);
    try {
      return new WorldHost(await connectRedis(settings, names), backgroundRenewer);
    } catch (error) {
      backgroundRenewer.close();
      throw error;
    }
  }

  /** Starts to open a world. Returns undefined while its lease is held. */
  async claim(options: WorldOptions, owner: WorldOwner): Promise<HostedWorld | undefined> {
    const id = newLeaseId(options.name);
    // Another world's opening may hold up the answer to the claim.
    const stopKeeping = this.backgroundRenewer.keep(id);
    const claimed = await claim(this.redis, id).catch((error) => {
      stopKeeping();
      throw error;
    });
    if (!claimed || this.isClosed) {
      stopKeeping();
      return undefined;
    }
    const hostedWorld = new HostedWorld(options, claimed, this, owner);
    this.worlds = [...this.worlds, hostedWorld];
    void hostedWorld.ended.then(() => {
      stopKeeping();
      this.worlds = this.worlds.filter((other) => other !== hostedWorld);
    });
    return hostedWorld;
  }

  /** Drops the worlds that have not been handed over. The connection stays open, for the caller's last words. */
  async stop(): Promise<void> {
    this.isClosed = true;
    this.freezeDetector.close();
    this.backgroundRenewer.close();
    await Promise.all(this.worlds.map((hostedWorld) => hostedWorld.abandon()));
  }
}
