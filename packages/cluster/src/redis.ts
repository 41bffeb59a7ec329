import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "@populace/server";
import { Redis, type RedisOptions } from "ioredis";
import { ClusterError } from "./settings.js";

const RETRY_MS = 250;
const LONGEST_GREETING_MS = 10_000;

/**
 * A command waits for as long as Redis is away, and is sent again if its answer was lost. Colyseus does not wait for
 * many of its own, and keeps a failed query for good, so none may fail for that; and ours are safe to repeat.
 */
const PATIENT: RedisOptions = {
  maxRetriesPerRequest: null,
  retryStrategy: () => RETRY_MS,
  socketTimeout: 30_000,
  disconnectTimeout: RETRY_MS,
};

export async function connectRedis(url: string, log: Log): Promise<Redis> {
  if (!URL.canParse(url) || !/^rediss?:$/.test(new URL(url).protocol))
    throw new ClusterError("--redis takes an address such as redis://127.0.0.1:6379");
  // Without the password.
  const { host } = new URL(url);
  const redis = new Redis(url, { ...PATIENT, lazyConnect: true });
  let cause: string | undefined;
  redis.on("error", ({ message }: Error) => {
    cause = message;
  });
  const greeting = redis.connect().then(() => warnOfForgetfulness(redis, log));
  const silence = sleep(LONGEST_GREETING_MS, "it does not answer", { ref: false });
  const fault = await Promise.race([greeting.catch((error: Error) => error.message), silence]);
  cause ??= fault || undefined;
  if (cause !== undefined) {
    redis.disconnect();
    throw new ClusterError(`cannot use Redis at ${host}: ${cause}`);
  }
  let isLost = false;
  redis.on("reconnecting", () => {
    const message = `Redis at ${host} is away. Worlds run on, but none is checkpointed, moved or left`;
    if (!isLost) log({ level: "error", event: "redisLost", message });
    isLost = true;
  });
  redis.on("ready", () => {
    isLost = false;
    log({ level: "info", event: "redisBack", message: `Redis at ${host} is back` });
  });
  return redis;
}

/** A hosted Redis may not let its settings be read, and is then taken on trust. */
async function warnOfForgetfulness(redis: Redis, log: Log): Promise<void> {
  const wanted = { appendonly: /^yes$/, appendfsync: /^always$/, "maxmemory-policy": /^(noeviction|volatile-)/ };
  const wrong: string[] = [];
  for (const [name, sound] of Object.entries(wanted)) {
    const [, value] = (await redis.config("GET", name).catch(() => [])) as (string | undefined)[];
    if (value !== undefined && !sound.test(value)) wrong.push(`${name} ${value}`);
  }
  if (wrong.length === 0) return;
  const message = `Redis runs with ${wrong.join(", ")}, so it can forget checkpoints and crossings: set appendonly yes, appendfsync always and maxmemory-policy noeviction`;
  log({ level: "warn", event: "redisForgetful", message });
}

export function isFromRedis(error: unknown): error is Error {
  return error instanceof Error && (error.name === "ReplyError" || error.message === "Connection is closed.");
}
