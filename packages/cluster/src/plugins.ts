import type { Feature } from "@populace/toolkit";
import type { Redis } from "ioredis";

const KEY = "populace:1:plugins";

/**
 * What the plugins of the cluster's nodes define, past nodes included, as in "operator WaveOperator". A name that nothing
 * defines is only a warning in a prototype, so this is how a node knows that it is a plugin that it lacks.
 */
export class PluginRegistry {
  private readonly own: readonly string[];
  private known: ReadonlySet<string> = new Set();

  constructor(
    private readonly redis: Redis,
    features: readonly Feature[] = [],
  ) {
    this.own = features.flatMap(({ tags = [] }) => tags.map(({ family, name }) => `${family} ${name}`));
  }

  /** Adds this node's definitions, and reads the others'. */
  async sync(): Promise<void> {
    if (this.own.length > 0) await this.redis.sadd(KEY, ...this.own);
    this.known = new Set(await this.redis.smembers(KEY));
  }

  /** Why this node cannot run a world whose prototypes have these unknown tags, if it cannot. */
  objection(unknownTags: Iterable<string>): string | undefined {
    const missing = [...unknownTags].filter((tag) => this.known.has(tag));
    if (missing.length === 0) return undefined;
    const list = missing.map((tag) => `the ${tag}`).join(" and ");
    return `its prototypes use ${list}, from a plugin that this node lacks. Start the node with that --plugin; or, if the plugin is gone for good, delete ${KEY} in Redis`;
  }
}
