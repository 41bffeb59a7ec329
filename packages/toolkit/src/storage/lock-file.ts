import { randomUUID } from "node:crypto";
import { readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { isRunning } from "./atomic-write.js";
import { orFail } from "./file-errors.js";

const HEARTBEAT_MS = 1000;
const STALE_MS = 10_000;
const POLL_MS = 100;

/** The contents of a lock file. Any field may be missing if the file is half written. */
export interface LockHolder {
  readonly pid?: number;
  readonly host?: string;
  /** What the holder uses it for. */
  readonly purpose?: string | null;
}

/**
 * A lock between processes. The holder touches the file every second, since a process id proves nothing after a reboot
 * or across containers. A killed holder's lock therefore goes stale by itself.
 */
export class LockFile {
  private readonly text: string;
  private heartbeat: NodeJS.Timeout | undefined;

  constructor(
    private readonly path: string,
    purpose: string | null,
  ) {
    this.text = JSON.stringify({ pid: process.pid, host: hostname(), purpose, id: randomUUID() });
  }

  /** Takes the lock, or checks that it is still ours. Returns the holder if another live process has it. */
  async take(): Promise<LockHolder | undefined> {
    const holder = await orFail(`cannot take the lock ${this.path}`, async () => {
      for (let text = await this.read(); text !== this.text; text = await this.read()) {
        this.stopHeartbeat();
        if (text === undefined) await writeFile(this.path, this.text, { flag: "wx" }).catch(unless("EEXIST"));
        else if (await this.isAlive(parseHolder(text))) return parseHolder((await this.read()) ?? text);
        else if ((await this.read()) === text) await rm(this.path, { force: true });
      }
      return undefined;
    });
    if (holder) return holder;
    const touch = (): unknown => utimes(this.path, new Date(), new Date()).catch(() => undefined);
    this.heartbeat ??= setInterval(touch, HEARTBEAT_MS).unref();
    return undefined;
  }

  /** Never fails: a lock that is left behind goes stale. */
  async release(): Promise<void> {
    this.stopHeartbeat();
    await this.read()
      .then((text) => (text === this.text ? rm(this.path) : undefined))
      .catch(() => undefined);
  }

  private stopHeartbeat(): void {
    clearInterval(this.heartbeat);
    this.heartbeat = undefined;
  }

  private read(): Promise<string | undefined> {
    return readFile(this.path, "utf8").catch(unless("ENOENT"));
  }

  /** Waits for the holder's next heartbeat, or for its last to go stale. */
  private async isAlive({ pid, host }: LockHolder): Promise<boolean> {
    if (host === hostname() && pid !== undefined && !isRunning(pid)) return false;
    const touchedAt = async (): Promise<number | undefined> => (await stat(this.path).catch(unless("ENOENT")))?.mtimeMs;
    const first = await touchedAt();
    for (const staleAt = Math.min(first ?? 0, Date.now()) + STALE_MS; Date.now() < staleAt; ) {
      await sleep(POLL_MS);
      const latest = await touchedAt();
      if (latest !== first) return latest !== undefined;
    }
    return false;
  }
}

function unless(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}

function parseHolder(text: string): LockHolder {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
