import { setTimeout as sleep } from "node:timers/promises";
import { CommandError } from "@populace/core";
import type { Log } from "@populace/server";
import { Redis, type RedisOptions } from "ioredis";
import type { RedisSettings } from "../settings.js";
import { DURABLE_SETTINGS, type DurabilityRisks, durabilityRisks } from "./durability.js";

const RETRY_MS = 250;
const LONGEST_HANDSHAKE_MS = 10_000;

/**
 * A command waits for as long as Redis is away, and is sent again if its answer was lost. Colyseus does not await many
 * of its commands, so none may fail in an outage. Ours are safe to repeat.
 */
const RETRY_FOREVER: RedisOptions = {
  maxRetriesPerRequest: null,
  retryStrategy: () => RETRY_MS,
  socketTimeout: 30_000,
  disconnectTimeout: RETRY_MS,
};

/** It connects at its first command. */
export function redisClient(url: string): Redis {
  return new Redis(url, { ...RETRY_FOREVER, lazyConnect: true });
}

/** How the user spells these settings, for errors. */
export type OptionNames = Readonly<Record<"redis" | "acceptDataLoss", string>>;

export async function connectRedis(
  { redis: url, acceptDataLoss, log }: RedisSettings,
  names: OptionNames,
): Promise<Redis> {
  if (!URL.canParse(url) || !/^rediss?:$/.test(new URL(url).protocol))
    throw new CommandError(`${names.redis} takes an address such as redis://127.0.0.1:6379`);
  // Without the password.
  const { host } = new URL(url);
  const redis = redisClient(url);
  let cause: string | undefined;
  redis.on("error", ({ message }: Error) => {
    cause = message;
  });
  const handshake = redis.connect().then(async () => {
    const risks = await durabilityRisks(redis);
    if (risks.severe.length === 0 || acceptDataLoss) return warnOfRisks(risks, log);
    return `${risks.severe.join(", and ")}, so it can lose the worlds. Set ${DURABLE_SETTINGS}; or, if the loss is acceptable, give ${names.acceptDataLoss}`;
  });
  const silence = sleep(LONGEST_HANDSHAKE_MS, "it does not answer", { ref: false });
  const fault = await Promise.race([handshake.catch((error: Error) => error.message), silence]);
  cause ??= fault || undefined;
  if (cause !== undefined) {
    redis.disconnect();
    throw new CommandError(`cannot use Redis at ${host}: ${cause}`);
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
    // It may have been started with other settings. To stop now would lose the worlds for certain.
    void durabilityRisks(redis).then((risks) => warnOfRisks(risks, log));
  });
  return redis;
}

function warnOfRisks({ severe, slight }: DurabilityRisks, log: Log): void {
  const risks = [...severe, ...slight];
  if (risks.length === 0) return;
  const message = `Redis can forget checkpoints and crossings: ${risks.join(", and ")}. Set ${DURABLE_SETTINGS}`;
  log({ level: "warn", event: "redisForgetful", message });
}

export function isFromRedis(error: unknown): error is Error {
  return error instanceof Error && (error.name === "ReplyError" || error.message === "Connection is closed.");
}

/** Whether one of our keys holds a value of another type. */
export function isWrongType(error: Error): boolean {
  return error.message.includes("WRONGTYPE");
}
