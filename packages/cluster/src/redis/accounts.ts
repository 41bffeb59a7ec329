import { type AccountStore, GUEST_PREFIX } from "@populace/server";
import type { Redis } from "ioredis";
import { PREFIX } from "../settings.js";

/** Anyone may become a guest, so their records cannot be kept for ever. */
const GUEST_SECONDS = 30 * 24 * 3600;

/** ARGV: the revision, the record, and the seconds for which it is kept, or 0. The key and its fields are a stored format. */
const SAVE = `
if (tonumber(redis.call('HGET', KEYS[1], 'revision')) or 0) >= tonumber(ARGV[1]) then return end
redis.call('HSET', KEYS[1], 'revision', ARGV[1], 'record', ARGV[2])
if ARGV[3] ~= '0' then redis.call('EXPIRE', KEYS[1], ARGV[3]) end
`;

const keyOf = (account: string): string => `${PREFIX}account:${account}`;

/** A cluster's default store of accounts. */
export function redisAccounts(redis: Redis): AccountStore {
  return {
    load: (account) => redis.hget(keyOf(account), "record"),
    save(record) {
      const seconds = record.account.startsWith(GUEST_PREFIX) ? GUEST_SECONDS : 0;
      return redis.eval(SAVE, 1, keyOf(record.account), record.revision, JSON.stringify(record), seconds);
    },
  };
}
