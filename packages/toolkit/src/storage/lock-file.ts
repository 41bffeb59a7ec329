import { randomUUID } from "node:crypto";
import { readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { CommandError } from "@populace/core";
import { isRunning, plainCause } from "./atomic-write.js";

const HEARTBEAT_MS = 1000;
const STALE_MS = 10_000;
const POLL_MS = 100;

/** What a lock file says of who has it. Any of it may be missing from one that is half written. */
export interface LockHolder {
  readonly pid?: number;
  readonly host?: string;
  /** What the holder uses it for. */
  readonly purpose?: string | null;
}

/**
 * A file that one process has at a time. The holder touches it every second, since a process id proves nothing after a
 * reboot or across containers. So the lock of a holder that was killed needs no clearing away.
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

  /** Takes it, or makes sure that it still has it. Gives the holder if that is another, which is alive. */
  async take(): Promise<LockHolder | undefined> {
    try {
      for (let text = await this.read(); text !== this.text; text = await this.read()) {
        this.stopHeartbeat();
        if (text === undefined) await writeFile(this.path, this.text, { flag: "wx" }).catch(unless("EEXIST"));
        else if (await this.isAlive(parseHolder(text))) return parseHolder((await this.read()) ?? text);
        else if ((await this.read()) === text) await rm(this.path, { force: true });
      }
    } catch (error) {
      throw new CommandError(`cannot take the lock ${this.path}: ${plainCause(error as NodeJS.ErrnoException)}`);
    }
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
