import { randomBytes } from "node:crypto";
import type { Redis } from "ioredis";
import { LEASE_MS } from "./settings.js";

// Each script is one atomic operation, and is safe to run twice. The keys and their fields are a stored format.

const worldKey = (world: string): string => `populace:1:world:${world}`;
const inboxKey = (world: string): string => `populace:1:inbox:${world}`;

const PRELUDE = `
local world, owner = KEYS[1], ARGV[1]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local held = redis.call('HMGET', world, 'owner', 'epoch', 'expires')
local function take(epoch) redis.call('HSET', world, 'owner', owner, 'epoch', epoch, 'commit', 0, 'sent', 0) end
local function extend() redis.call('HSET', world, 'expires', string.format('%d', now + ${LEASE_MS})) end
`;

/** An epoch above the stored one means that Redis has forgotten it, and not that the caller is stale. */
const FENCE = `${PRELUDE}
local epoch = tonumber(ARGV[2])
if epoch > (tonumber(held[2]) or 0) then take(epoch); extend()
elseif held[1] ~= owner then return false end
`;

const CLAIM = `${PRELUDE}
if held[1] ~= owner then
  if (tonumber(held[3]) or 0) > now then return false end
  take((tonumber(held[2]) or 0) + 1)
end
extend()
return redis.call('HMGET', world, 'epoch', 'load', 'save', 'notes')
`;

const RENEW = `${FENCE}
extend()
redis.call('HSET', world, 'load', ARGV[3])
return tonumber(redis.call('HGET', world, 'commit'))
`;

const RELEASE = `
if redis.call('HGET', KEYS[1], 'owner') == ARGV[1] then redis.call('HSET', KEYS[1], 'expires', 0) end
`;

/** KEYS: the world, its inbox, and an inbox for each departure. ARGV, after the seventh: the departures, then the admitted. */
const COMMIT = `${FENCE}
local stored = redis.call('HMGET', world, 'commit', 'sent')
if tonumber(ARGV[3]) <= tonumber(stored[1]) then return 1 end
-- A script that fails keeps what it has written, so a key that is no hash must fail it before the first write.
for i = 2, #KEYS do redis.call('HLEN', KEYS[i]) end
local count, sent = #KEYS - 2, tonumber(ARGV[7])
redis.call('HSET', world, 'commit', ARGV[3], 'save', ARGV[4], 'notes', ARGV[5], 'sent', ARGV[7])
for i = 1, count do
  local number = sent - count + i
  if number > tonumber(stored[2]) then redis.call('HSET', KEYS[2 + i], owner .. ':' .. number, ARGV[7 + i]) end
end
for i = 8 + count, #ARGV do redis.call('HDEL', KEYS[2], ARGV[i]) end
if ARGV[6] == 'release' then redis.call('HSET', world, 'expires', 0) end
return 1
`;

/** A world's save, with what else must change in the same instant. */
export interface Checkpoint {
  readonly save: Buffer;
  readonly notes: string;
  /** All who have left since the last checkpoint that was confirmed, in order, and so are not in this save. */
  readonly departures: readonly { readonly to: string; readonly passage: string }[];
  /** The inbox entries that this save has dealt with. */
  readonly admitted: readonly string[];
}

/** One node's hold on one world. Every write is refused once another has claimed it. */
export class Lease {
  /** The number of the last checkpoint that Redis confirmed. */
  confirmed = 0;

  private commits = 0;
  private sent = 0;

  constructor(
    private readonly redis: Redis,
    private readonly world: string,
    private readonly owner: string,
    readonly epoch: number,
  ) {}

  /** `behind` is a Redis that has lost a checkpoint which it had confirmed. */
  async renew(load: number): Promise<"held" | "behind" | "lost"> {
    const { confirmed } = this;
    const stored = await this.redis.eval(RENEW, 1, worldKey(this.world), this.owner, this.epoch, load);
    return stored === null ? "lost" : Number(stored) < confirmed ? "behind" : "held";
  }

  /** False if the world is another's. With `release`, anyone may then claim it. One at a time. */
  async commit({ save, notes, departures, admitted }: Checkpoint, release: boolean): Promise<boolean> {
    const [number, sent] = [++this.commits, this.sent + departures.length];
    const keys = [worldKey(this.world), inboxKey(this.world), ...departures.map(({ to }) => inboxKey(to))];
    const head = [this.owner, this.epoch, number, save, notes, release ? "release" : "keep", sent];
    const words = [COMMIT, keys.length, ...keys, ...head, ...departures.map(({ passage }) => passage), ...admitted];
    if ((await this.redis.call("EVAL", words)) === null) return false;
    this.confirmed = number;
    this.sent = sent;
    return true;
  }

  /** Lets anyone claim the world, as it was last stored. */
  async release(): Promise<void> {
    await this.redis.eval(RELEASE, 1, worldKey(this.world), this.owner);
  }

  /** Passages by id. They stay until a checkpoint names them. */
  inbox(): Promise<Record<string, string>> {
    return this.redis.hgetall(inboxKey(this.world));
  }
}

export interface Claim {
  readonly lease: Lease;
  /** As last measured, anywhere. */
  readonly load: number;
  /** Undefined for a world that has never run. */
  readonly checkpoint: Pick<Checkpoint, "save" | "notes"> | undefined;
}

/** Undefined while another's lease runs. */
export async function claim(redis: Redis, world: string): Promise<Claim | undefined> {
  const owner = randomBytes(9).toString("base64url");
  const found = (await redis.callBuffer("EVAL", CLAIM, 1, worldKey(world), owner)) as (Buffer | null)[] | null;
  if (!found) return undefined;
  const [epoch, load, save, notes] = found;
  return {
    lease: new Lease(redis, world, owner, Number(String(epoch))),
    load: Number(String(load ?? 0)),
    checkpoint: save ? { save, notes: String(notes) } : undefined,
  };
}

export interface Vacancy {
  readonly world: string;
  readonly load: number;
  /** Its last owner let it go, rather than fell silent. */
  readonly isReleased: boolean;
}

/** Of these worlds, those that can be claimed. `now` is by Redis's clock. */
export async function vacancies(redis: Redis, worlds: readonly string[], now: number): Promise<Vacancy[]> {
  const rows = await Promise.all(worlds.map((world) => redis.hmget(worldKey(world), "expires", "load")));
  return rows.flatMap(([expires, load], at) =>
    Number(expires) > now ? [] : [{ world: worlds[at], load: Number(load), isReleased: expires === "0" }],
  );
}
