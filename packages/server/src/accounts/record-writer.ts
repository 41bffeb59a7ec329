import type { AccountStore } from "@populace/embedding";
import type { Log } from "../log.js";
import type { AccountRecord } from "./account-record.js";
import { StoreTimeout } from "./stores.js";

const WRITES_AT_ONCE = 4;

/** Writes records to a store, a few at a time. Of two for one account that both wait, only the later is written. */
export class RecordWriter {
  private readonly waiting = new Map<string, AccountRecord>();
  private readonly failed = new Set<string>();
  /** Whether the last round wrote nothing. */
  private hasRoundFailed = false;
  private writing: Promise<void> | undefined;

  constructor(
    private readonly store: AccountStore,
    private readonly onWritten: (record: AccountRecord) => void,
    private readonly log: Log,
  ) {}

  get isFailing(): boolean {
    return this.failed.size > 0;
  }

  /** A store may reject one record and take the others. */
  isLikelyToWrite(account: string): boolean {
    return !this.failed.has(account) && !(this.failed.size > 1 && this.hasRoundFailed);
  }

  /** Resolves when each has been tried. One that fails is dropped, as the next save of the world holds it again. */
  write(records: readonly AccountRecord[]): Promise<void> {
    for (const record of records) this.waiting.set(record.account, record);
    if (this.waiting.size > 0) this.writing ??= this.writeAll();
    return this.writing ?? Promise.resolve();
  }

  /** For an account that is no longer this world's to write. */
  forget(account: string): void {
    this.failed.delete(account);
  }

  /** One round ends before the next begins, so that an account's writes are in order. A store that hangs ends it early. */
  private async writeAll(): Promise<void> {
    while (this.waiting.size > 0) {
      const records = [...this.waiting.values()];
      const round = records.values();
      this.waiting.clear();
      const work = async (): Promise<void> => {
        for (const record of round) if ((await this.writeOne(record)) === "hung") return;
      };
      await Promise.all(Array.from({ length: WRITES_AT_ONCE }, work));
      this.hasRoundFailed = records.every(({ account }) => this.failed.has(account));
    }
    this.writing = undefined;
  }

  private async writeOne(record: AccountRecord): Promise<"done" | "hung"> {
    const { account } = record;
    try {
      await this.store.save(record);
      this.failed.delete(account);
      this.onWritten(record);
      return "done";
    } catch (error) {
      const message = `the account ${JSON.stringify(account)} could not be stored; the world's save holds it, and it will be tried again: ${(error as Error)?.message ?? error}`;
      if (!this.isFailing) this.log({ level: "error", event: "accountNotStored", message, account });
      this.failed.add(account);
      return error instanceof StoreTimeout ? "hung" : "done";
    }
  }
}
