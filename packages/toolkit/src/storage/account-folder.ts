import { createHash } from "node:crypto";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CommandError } from "@populace/core";
import type { AccountStore, StoredAccount } from "@populace/embedding";
import type { Log } from "@populace/server";
import { writeAtomically } from "./atomic-write.js";
import { orFail, statOf } from "./file-errors.js";
import { LockFile } from "./lock-file.js";
import { moveAside } from "./move-aside.js";

const FOLDER = "accounts";
const LONGEST_LABEL = 40;

/** The default store: one JSON file for each account. Only one server at a time may use a folder. */
export class AccountFolder implements AccountStore {
  private readonly folder: string;
  private readonly lock: LockFile;
  private opening: Promise<void> | undefined;

  constructor(saves: string) {
    this.folder = join(saves, FOLDER);
    this.lock = new LockFile(join(this.folder, ".lock"), null);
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

/** For a game that has moved to another store: copies the accounts of a save folder that the store lacks. */
export async function importAccounts(saves: string, store: AccountStore, log: Log): Promise<void> {
  const folder = join(saves, FOLDER);
  const names = statOf(folder)?.isDirectory() ? await readdir(folder, { recursive: true }) : [];
  let count = 0;
  for (const path of names.filter((name) => /-[0-9a-f]{32}\.json$/.test(name)).map((name) => join(folder, name))) {
    await orFail(`cannot import the account in ${path}`, async () => {
      const record: StoredAccount = JSON.parse(new TextDecoder().decode(await readFile(path)));
      if (await store.load(record.account)) return;
      await store.save(record);
      count++;
    });
  }
  const message = `Imported ${count} of the accounts in ${folder}. That folder is no longer used, and can be removed.`;
  if (count > 0) log({ level: "info", event: "accountsImported", message, count });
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
