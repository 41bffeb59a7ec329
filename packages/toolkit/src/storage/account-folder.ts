import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CommandError } from "@populace/core";
import type { AccountStore, StoredAccount } from "@populace/embedding";
import { writeAtomically } from "./atomic-write.js";
import { orFail } from "./file-errors.js";
import { LockFile } from "./lock-file.js";
import { moveAside } from "./move-aside.js";

const LONGEST_LABEL = 40;

/** The default store: one JSON file for each account. Only one server at a time may use a folder. */
export class AccountFolder implements AccountStore {
  private readonly lock: LockFile;
  private opening: Promise<void> | undefined;

  constructor(private readonly folder: string) {
    this.lock = new LockFile(join(folder, ".lock"), null);
  }

  /** Makes the folder and locks it, as its first use also does. Throws a `CommandError` if it cannot. */
  open(): Promise<void> {
    this.opening ??= this.takeLock().catch((error) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  async close(): Promise<void> {
    await this.opening?.then(() => this.lock.release()).catch(() => undefined);
  }

  async load(account: string): Promise<string | undefined> {
    await this.open();
    try {
      return new TextDecoder().decode(await readFile(this.pathOf(account)));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw error;
    }
  }

  async save(record: StoredAccount): Promise<void> {
    const path = this.pathOf(record.account);
    const text = await this.load(record.account);
    const revision = text === undefined ? 0 : revisionIn(text);
    if (revision === undefined) await moveAside(path);
    else if (revision >= record.revision) return;
    await mkdir(dirname(path), { recursive: true });
    await writeAtomically(path, Buffer.from(`${JSON.stringify(record)}\n`));
  }

  private async takeLock(): Promise<void> {
    await orFail(`cannot make the folder ${this.folder}`, () => mkdir(this.folder, { recursive: true }));
    const holder = await this.lock.take();
    if (holder)
      throw new CommandError(
        `another server (process ${holder.pid} on ${holder.host}) keeps its accounts in ${this.folder}: stop it, or choose another folder with --saves`,
      );
  }

  /** The hash tells apart accounts that a file system would not, and spreads the files over 256 folders. */
  private pathOf(account: string): string {
    const hash = createHash("sha256").update(account).digest("hex").slice(0, 32);
    const label = account.replace(/[^A-Za-z0-9_-]/g, "_").slice(0, LONGEST_LABEL);
    return join(this.folder, hash.slice(0, 2), `${label}-${hash}.json`);
  }
}

/** Undefined for a damaged file. */
function revisionIn(text: string): number | undefined {
  try {
    const { revision } = JSON.parse(text);
    return Number.isSafeInteger(revision) ? revision : undefined;
  } catch {
    return undefined;
  }
}
