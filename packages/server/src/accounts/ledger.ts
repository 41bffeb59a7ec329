import { getOrInsert } from "@populace/content";
import type { AccountStore } from "@populace/embedding";
import type { SavedAccount } from "@populace/simulation";
import type { Log } from "../log.js";
import { type AccountRecord, RECORD_VERSION, readRecord, UnreadableAccount } from "./account-record.js";
import { RecordWriter } from "./record-writer.js";
import { memoryStore, withTimeout } from "./stores.js";

/** The other worlds of a cluster. */
export interface OtherWorlds {
  knows(world: string): boolean;
  /** Where a client should ask for one, best first. */
  directions(world: string): string[];
  /** False while a crossing could not be stored. */
  isReachable(): boolean;
  /** A player is waiting for this world's next checkpoint. */
  hurry(): void;
}

export interface AccountOptions {
  /** This world's name. */
  readonly world: string;
  /** Without one, accounts last as long as the server. */
  readonly store?: AccountStore;
  readonly otherWorlds?: OtherWorlds;
}

export type RecordChange = Pick<AccountRecord, "world" | "character" | "back">;

type Use<T> = (record: AccountRecord | undefined) => T | Promise<T>;

interface Entry {
  record: AccountRecord;
  json: string;
  isPlaying: boolean;
  /** The revision that the store is known to have. */
  stored: number;
}

const MOST_CLAIMS = 3;
const LOADS_AT_ONCE = 16;

const isStored = ({ stored, record }: Entry): boolean => stored >= record.revision;

/**
 * The records of the accounts that are playing in one world, or whose last change the store may lack. Every save of the
 * world holds them, and a record goes to the store only once such a save is safe (the outbox pattern). So the store is
 * never ahead of the world: a kill takes both back to one instant, and nothing that changed hands is duplicated.
 */
export class Ledger {
  readonly world: string;
  readonly otherWorlds: OtherWorlds | undefined;

  private readonly entries = new Map<string, Entry>();
  /** The last of each account's lookups, which run in turn. */
  private readonly lookups = new Map<string, Promise<unknown>>();
  private readonly awaitingWrite = new Map<string, (() => void)[]>();
  private readonly store: AccountStore;
  private readonly writer: RecordWriter;

  constructor(
    { world, store = memoryStore(), otherWorlds }: AccountOptions,
    private readonly log: Log,
  ) {
    this.world = world;
    this.store = withTimeout(store);
    this.otherWorlds = otherWorlds;
    this.writer = new RecordWriter(this.store, (record) => this.onWritten(record), log);
  }

  get isFailing(): boolean {
    return this.writer.isFailing;
  }

  /** False if a crossing would only leave its player waiting for the store. */
  mayCross(account: string, world: string): boolean {
    return this.otherWorlds?.knows(world) === true && this.writer.isLikelyToWrite(account);
  }

  isElsewhere({ world }: AccountRecord): boolean {
    return world !== this.world && this.otherWorlds?.knows(world) === true;
  }

  /** Takes a record from the save that the world was opened from. */
  restore(json: string, isPlaying: boolean): AccountRecord {
    const record: AccountRecord = JSON.parse(json);
    this.entries.set(record.account, { record, json, isPlaying, stored: 0 });
    return record;
  }

  /** Drops the restored records that the store has later ones for, as when an old save is served. Returns their accounts. */
  async dropStale(): Promise<string[]> {
    const stale: string[] = [];
    const entries = [...this.entries].values();
    const work = async (): Promise<void> => {
      for (const [account, entry] of entries) {
        const stored = await this.load(account).catch((error) => {
          if (!(error instanceof UnreadableAccount)) throw error;
          this.log({
            level: "warn",
            event: "accountDamaged",
            message: `${error.message}; the world's save has it`,
            account,
          });
        });
        const { record, isPlaying } = entry;
        const hasMoved = stored && stored.world !== record.world && this.isElsewhere(stored);
        const isOfAnotherWorld = record.world !== this.world && (isPlaying || !this.isElsewhere(record));
        if (hasMoved || (stored?.revision ?? 0) > record.revision) stale.push(account);
        else if (!this.otherWorlds || !isOfAnotherWorld) entry.stored = stored?.revision ?? 0;
        else if (!(await this.adopt(entry))) stale.push(account);
      }
    };
    await Promise.all(Array.from({ length: LOADS_AT_ONCE }, work));
    for (const account of stale) this.entries.delete(account);
    for (const account of this.entries.keys()) this.forgetIfStored(account);
    return stale.sort();
  }

  /**
   * Calls `use` with an account's latest record, at an instant when nothing can have changed it. That is undefined only
   * for a new account, without `mayCreate`. One with no home, or none that runs, is first claimed for this world.
   */
  find<T>(account: string, mayCreate: boolean, use: Use<T>): Promise<T> {
    const found = (this.lookups.get(account) ?? Promise.resolve()).then(() => this.lookUp(account, mayCreate, use));
    const done: Promise<unknown> = found
      .catch(() => undefined)
      .then(() => {
        if (this.lookups.get(account) === done) this.lookups.delete(account);
        this.forgetIfStored(account);
      });
    this.lookups.set(account, done);
    return found;
  }

  /** Holds a record that `find` has given, for as long as its account plays. */
  hold(record: AccountRecord): void {
    const held = this.entries.get(record.account);
    if (held?.record === record) held.isPlaying = true;
    else
      this.entries.set(record.account, {
        record,
        json: JSON.stringify(record),
        isPlaying: true,
        stored: record.revision,
      });
  }

  /** Makes a new revision, if anything differs. A guest's first crossing makes its first. */
  change(account: string, { world, character, back }: RecordChange, isPlaying: boolean): void {
    const held = this.entries.get(account);
    const revision = held?.record.revision ?? 0;
    const same = { version: RECORD_VERSION, account, revision, world, character, back } as const;
    const record = JSON.stringify(same) === held?.json ? same : { ...same, revision: revision + 1 };
    this.entries.set(account, { record, json: JSON.stringify(record), isPlaying, stored: held?.stored ?? 0 });
    this.forgetIfStored(account);
  }

  /** Ends an account's play, with its record as it is. */
  release(account: string): void {
    const held = this.entries.get(account);
    if (held) held.isPlaying = false;
    this.forgetIfStored(account);
  }

  /** Each account with its record's JSON. */
  all(): [string, string][] {
    return Array.from(this.entries, ([account, { json }]) => [account, json]);
  }

  /** Call it once a save that holds these is safe. Resolves when each has been tried, and never rejects. */
  saved(accounts: readonly SavedAccount[] = []): Promise<void> {
    const records = accounts.map(({ record }): AccountRecord => JSON.parse(record));
    const isNews = ({ account, revision }: AccountRecord): boolean =>
      revision > (this.entries.get(account)?.stored ?? Infinity);
    return this.writer.write(records.filter(isNews));
  }

  /** Resolves once the store has the record of an account that is not playing. */
  written(account: string): Promise<void> {
    const held = this.entries.get(account);
    if (!held || isStored(held)) return Promise.resolve();
    const written = new Promise<void>((resolve) => getOrInsert(this.awaitingWrite, account, () => []).push(resolve));
    this.otherWorlds?.hurry();
    return written;
  }

  /** For a world that starts from another's save, as several may. Returns whether the account is now this one's. */
  private async adopt(entry: Entry): Promise<boolean> {
    const { record } = entry;
    const claim = this.isElsewhere(record) ? record : { ...record, revision: record.revision + 1, world: this.world };
    await this.store.save(claim);
    Object.assign(entry, { record: claim, json: JSON.stringify(claim), stored: claim.revision });
    return (await this.load(record.account))?.world === this.world;
  }

  private async load(account: string): Promise<AccountRecord | undefined> {
    const given = await this.store.load(account);
    return given === undefined || given === null ? undefined : readRecord(account, given);
  }

  private async lookUp<T>(account: string, mayCreate: boolean, use: Use<T>): Promise<T> {
    for (let claims = 0; claims < MOST_CLAIMS; ) {
      const stored = this.entries.get(account)?.isPlaying ? undefined : await this.load(account);
      const held = this.entries.get(account);
      if (held && held.record.revision >= (stored?.revision ?? 0)) {
        if (held.isPlaying || !this.isElsewhere(held.record) || isStored(held)) return use(held.record);
        await this.written(account);
        continue;
      }
      if (stored ? stored.world === this.world || this.isElsewhere(stored) : !mayCreate) return use(stored);
      // Of two worlds that claim it at once the store keeps one, so it is loaded again.
      const claim: AccountRecord = {
        version: RECORD_VERSION,
        account,
        revision: (stored?.revision ?? 0) + 1,
        world: this.world,
        character: stored?.character ? { ...stored.character, at: null } : null,
      };
      await this.store.save(claim);
      claims++;
    }
    throw new Error("the store's load does not give back what its save was given");
  }

  private onWritten({ account, revision }: AccountRecord): void {
    const held = this.entries.get(account);
    if (held) held.stored = Math.max(held.stored, revision);
    if (held && !isStored(held)) return;
    for (const resolve of this.awaitingWrite.get(account) ?? []) resolve();
    this.awaitingWrite.delete(account);
    this.forgetIfStored(account);
  }

  /** A load that is under way may have read an earlier record, so the entry must outlast it. */
  private forgetIfStored(account: string): void {
    const held = this.entries.get(account);
    if (!held || held.isPlaying || !isStored(held) || this.lookups.has(account)) return;
    this.entries.delete(account);
    this.writer.forget(account);
  }
}
