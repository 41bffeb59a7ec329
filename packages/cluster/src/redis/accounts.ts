import { type AccountStore, accountsOf, GUEST_PREFIX } from "@populace/server";
import type { Redis } from "ioredis";
import { type HostOptions, PREFIX } from "../settings.js";

/** Anyone may become a guest, so their records cannot be kept for ever. */
const GUEST_SECONDS = 30 * 24 * 3600;

/** ARGV: the revision, the record, and the seconds for which it is kept, or 0. The key and its fields are a stored format. */
const SAVE = `
if (tonumber(redis.call('HGET', KEYS[1], 'revision')) or 0) >= tonumber(ARGV[1]) then return end
redis.call('HSET', KEYS[1], 'revision', ARGV[1], 'record', ARGV[2])
if ARGV[3] ~= '0' then redis.call('EXPIRE', KEYS[1], ARGV[3]) end
`;

const keyOf = (account: string): string => `${PREFIX}account:${account}`;

/** A cluster's store of accounts: Redis, or the game's own. Guests are always in Redis, where they expire. */
export function accountStore(redis: Redis, { features }: Pick<HostOptions, "features">): AccountStore {
  const ofGame = accountsOf(features)?.store;
  const isGuest = (account: string): boolean => account.startsWith(GUEST_PREFIX);
  return {
    load: (account) => (ofGame && !isGuest(account) ? ofGame.load(account) : redis.hget(keyOf(account), "record")),
    save(record) {
      const { account, revision } = record;
      if (ofGame && !isGuest(account)) return ofGame.save(record);
      return redis.eval(
        SAVE,
        1,
        keyOf(account),
        revision,
        JSON.stringify(record),
        isGuest(account) ? GUEST_SECONDS : 0,
      );
    },
  };
}
