import type { Feature } from "@populace/toolkit";
import type { Redis } from "ioredis";

const KEY = "populace:1:plugins";

/**
 * The definitions of all plugins that any node has had, as in "operator WaveOperator". An unknown name in a prototype
 * is only a warning, so this is how a node finds out that it lacks a plugin.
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
  whyUnrunnable(unknownTags: Iterable<string>): string | undefined {
    const missing = [...unknownTags].filter((tag) => this.known.has(tag));
    if (missing.length === 0) return undefined;
    const list = missing.map((tag) => `the ${tag}`).join(" and ");
    return `its prototypes use ${list}, from a plugin that this node lacks. Start the node with that --plugin; or, if the plugin is gone for good, delete ${KEY} in Redis`;
  }
}
