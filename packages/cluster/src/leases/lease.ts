import { randomBytes } from "node:crypto";
import type { Redis } from "ioredis";
import { isWrongType } from "../redis/connection.js";
import { LEASE_MS } from "../settings.js";

// Each script is one atomic operation, and is safe to run twice. The keys and their fields are a stored format.
//
// `serial` counts a world's checkpoints over all its owners. `base` is the serial that the owner `baseOf` resumed from: a
// node of version 0.1.0 writes none of the three, so a base holds only while `baseOf` is the owner.

const worldKey = (world: string): string => `populace:1:world:${world}`;
const inboxKey = (world: string): string => `populace:1:inbox:${world}`;

const PRELUDE = `
local world, owner = KEYS[1], ARGV[1]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local held = redis.call('HMGET', world, 'owner', 'epoch', 'expires', 'serial', 'base', 'baseOf')
local epoch, serial = tonumber(held[2]) or 0, tonumber(held[4]) or 0
local function take()
  redis.call('HSET', world, 'owner', owner, 'epoch', epoch, 'commit', 0, 'sent', 0, 'serial', serial, 'base', serial, 'baseOf', owner)
end
local function extend() redis.call('HSET', world, 'expires', string.format('%d', now + ${LEASE_MS})) end
`;

/**
 * The fencing check. ARGV: the owner, its epoch, and the last serial that Redis gave it. A true successor has a higher
 * epoch, and resumes from that serial or a later one. If the stored owner does not, Redis has lost data, and the caller
 * takes its world back.
 */
const FENCE = `${PRELUDE}
local ownEpoch, ownSerial = tonumber(ARGV[2]), tonumber(ARGV[3])
if held[1] ~= owner then
  local isFromOlder = held[6] == held[1] and ownSerial > (tonumber(held[5]) or 0)
  if ownEpoch <= epoch and not isFromOlder then return false end
  epoch, serial = math.max(ownEpoch, epoch + 1), math.max(ownSerial, serial)
  take()
  extend()
end
local lastCommit = tonumber(redis.call('HGET', world, 'commit')) or 0
`;

const CLAIM = `${PRELUDE}
if held[1] ~= owner then
  if (tonumber(held[3]) or 0) > now then return false end
  epoch = epoch + 1
  take()
end
extend()
return redis.call('HMGET', world, 'epoch', 'serial', 'load', 'save', 'notes')
`;

const RENEW = `${FENCE}
extend()
redis.call('HSET', world, 'load', ARGV[4])
return { epoch, lastCommit }
`;

const EXTEND = `${PRELUDE}
if held[1] == owner and held[3] ~= '0' then extend() end
`;

const RELEASE = `
if redis.call('HGET', KEYS[1], 'owner') == ARGV[1] then redis.call('HSET', KEYS[1], 'expires', 0) end
`;

/** KEYS: the world, its inbox, and an inbox for each departure. ARGV, after the eighth: the departures, then the admitted. */
const COMMIT = `${FENCE}
if tonumber(ARGV[4]) <= lastCommit then return serial end
-- A script that fails keeps what it has written, so a key that is no hash must fail it before the first write.
for i = 2, #KEYS do redis.call('HLEN', KEYS[i]) end
local count, sent, lastSent = #KEYS - 2, tonumber(ARGV[8]), tonumber(redis.call('HGET', world, 'sent')) or 0
serial = math.max(ownSerial, serial) + 1
redis.call('HSET', world, 'commit', ARGV[4], 'save', ARGV[5], 'notes', ARGV[6], 'sent', ARGV[8], 'serial', serial)
for i = 1, count do
  local number = sent - count + i
  if number > lastSent then redis.call('HSET', KEYS[2 + i], owner .. ':' .. number, ARGV[8 + i]) end
end
for i = 9 + count, #ARGV do redis.call('HDEL', KEYS[2], ARGV[i]) end
if ARGV[7] == 'release' then redis.call('HSET', world, 'expires', 0) end
return serial
`;

export interface LeaseId {
  readonly world: string;
  readonly owner: string;
}

/** A world's save, with what else must change in the same instant. */
export interface Checkpoint {
  readonly save: Buffer;
  readonly notes: string;
  /** The NPCs that have left since the last confirmed checkpoint, in order. They are not in this save. */
  readonly departures: readonly { readonly to: string; readonly inboxEntry: string }[];
  /** The inbox entries that this save has dealt with. */
  readonly admitted: readonly string[];
}

/** One node's ownership of one world. Every write is refused once another node has claimed it. */
export class Lease {
  /** The number of the last checkpoint that Redis confirmed. */
  confirmed = 0;

  private commits = 0;
  private sent = 0;

  constructor(
    private readonly redis: Redis,
    private readonly world: string,
    private readonly owner: string,
    /** It rises if the world is taken back after Redis has lost it. */
    public epoch: number,
    private serial: number,
  ) {}

  /** `behind` means that Redis has lost a checkpoint that it had confirmed. */
  async renew(load: number): Promise<"held" | "behind" | "lost"> {
    const { confirmed } = this;
    const found = await this.redis.eval(RENEW, 1, worldKey(this.world), this.owner, this.epoch, this.serial, load);
    if (found === null) return "lost";
    const [epoch, lastCommit] = found as number[];
    this.epoch = epoch;
    return lastCommit < confirmed ? "behind" : "held";
  }

  /** False if another node owns the world. With `release`, any node may then claim it. Calls must not overlap. */
  async commit({ save, notes, departures, admitted }: Checkpoint, release: boolean): Promise<boolean> {
    const [number, sent] = [++this.commits, this.sent + departures.length];
    const keys = [worldKey(this.world), inboxKey(this.world), ...departures.map(({ to }) => inboxKey(to))];
    const head = [this.owner, this.epoch, this.serial, number, save, notes, release ? "release" : "keep", sent];
    const words = [
      COMMIT,
      keys.length,
      ...keys,
      ...head,
      ...departures.map(({ inboxEntry }) => inboxEntry),
      ...admitted,
    ];
    const serial = await this.redis.call("EVAL", words);
    if (serial === null) return false;
    this.serial = Number(serial);
    this.confirmed = number;
    this.sent = sent;
    return true;
  }

  /** Lets anyone claim the world, as it was last stored. */
  async release(): Promise<void> {
    await this.redis.eval(RELEASE, 1, worldKey(this.world), this.owner);
  }

  /** The inbox entries, by id. They stay until a checkpoint lists them as admitted. */
  inbox(): Promise<Record<string, string>> {
    return this.redis.hgetall(inboxKey(this.world));
  }
}

export interface Claim {
  readonly lease: Lease;
  /** The world's load, as last measured by any node. */
  readonly load: number;
  /** Undefined for a world that has never run. */
  readonly checkpoint: Pick<Checkpoint, "save" | "notes"> | undefined;
}

export const newLeaseId = (world: string): LeaseId => ({ world, owner: randomBytes(9).toString("base64url") });

/** Returns undefined while another node holds the lease. */
export async function claim(redis: Redis, { world, owner }: LeaseId): Promise<Claim | undefined> {
  const found = (await redis.callBuffer("EVAL", CLAIM, 1, worldKey(world), owner)) as (Buffer | null)[] | null;
  if (!found) return undefined;
  const [epoch, serial, load, save, notes] = found;
  return {
    lease: new Lease(redis, world, owner, Number(String(epoch)), Number(String(serial))),
    load: Number(String(load)) || 0,
    checkpoint: save ? { save, notes: String(notes) } : undefined,
  };
}

/** Gives a lease its full time again, unless it has been released or is another's. */
export async function extend(redis: Redis, { world, owner }: LeaseId): Promise<void> {
  await redis.eval(EXTEND, 1, worldKey(world), owner);
}

/** When a world's lease runs out, by Redis's clock. */
export async function expiryOf(redis: Redis, world: string): Promise<number> {
  return Number(await redis.hget(worldKey(world), "expires"));
}

export interface Vacancy {
  readonly world: string;
  readonly load: number;
  /** True if its last owner released it, and false if the lease expired. */
  readonly isReleased: boolean;
}

/** Of these worlds, those that can be claimed. `now` is by Redis's clock. */
export async function vacancies(redis: Redis, worlds: readonly string[], now: number): Promise<Vacancy[]> {
  // A damaged key must not hold up the other worlds. The node that tries to claim it logs the error.
  const unlessDamaged = (error: Error): null[] | Promise<never> =>
    isWrongType(error) ? [null, null] : Promise.reject(error);
  const rows = await Promise.all(
    worlds.map((world) => redis.hmget(worldKey(world), "expires", "load").catch(unlessDamaged)),
  );
  return rows.flatMap(([expires, load], at) =>
    Number(expires) > now ? [] : [{ world: worlds[at], load: Number(load) || 0, isReleased: expires === "0" }],
  );
}
