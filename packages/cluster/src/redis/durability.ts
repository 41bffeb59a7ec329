import type { Redis } from "ioredis";

export const DURABLE_SETTINGS = "appendonly yes, appendfsync always and maxmemory-policy noeviction";

/**
 * How a Redis may lose writes that it has confirmed, as clauses about "it". A severe risk can lose whole worlds. A
 * slight one loses only the last seconds, and only if Redis's machine fails.
 */
export type DurabilityRisks = Record<"severe" | "slight", string[]>;

/** Managed services forbid CONFIG, so the severe risks are read from INFO. */
export async function durabilityRisks(redis: Redis): Promise<DurabilityRisks> {
  const info = await redis.info().catch(() => "");
  const [, fsync] = (await redis.config("GET", "appendfsync").catch(() => [])) as (string | undefined)[];
  const field = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, "m").exec(info)?.[1];
  const [appendOnly, policy] = [field("aof_enabled"), field("maxmemory_policy")];
  const severe: string[] = [];
  if (appendOnly === undefined) severe.push("its INFO does not say whether it has persistence");
  if (appendOnly === "0") severe.push("it has no append-only persistence (appendonly no)");
  // The volatile policies evict only keys that expire, and ours do not.
  if (policy?.startsWith("allkeys")) severe.push(`it evicts keys when full (maxmemory-policy ${policy})`);
  const isLazy = appendOnly === "1" && fsync !== undefined && fsync !== "always";
  return { severe, slight: isLazy ? [`it confirms writes before they are on disk (appendfsync ${fsync})`] : [] };
}
