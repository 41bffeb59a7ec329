import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { BEAT_MS, type RedisSettings } from "../settings.js";
import type { LeaseId } from "./lease.js";

/** A main thread that is busy for longer is taken to be hung, and its worlds are left for other nodes to claim. */
const LONGEST_BUSY_MS = 30_000;
const LONGEST_OPENING_MS = 600_000;

/** What the main thread sends the renewer's thread on every heartbeat, and on every change. */
export interface Heartbeat {
  readonly leases: readonly LeaseId[];
  /** For how long to extend them if no other heartbeat follows. */
  readonly limitMs: number;
}

/**
 * Keeps a node's leases from running out while its main thread is too busy to renew them, as when it opens a large world.
 * That is done from another thread, which stops with the process: a killed or frozen node still loses its worlds on time.
 */
export class BackgroundRenewer {
  private readonly leases = new Set<LeaseId>();
  private readonly timer = setInterval(() => this.heartbeat(), BEAT_MS).unref();
  private openings = 0;

  private constructor(private readonly thread: Worker) {}

  static async start({ redis, log }: RedisSettings): Promise<BackgroundRenewer> {
    const script = new URL("./background-renewer-thread.js", import.meta.url);
    const thread = new Worker(script, { workerData: redis, execArgv: [] });
    await once(thread, "message");
    thread.unref();
    thread.on("error", (error) => {
      const message = `leases are not kept while this node is busy: ${error.message}`;
      log({ level: "error", event: "clusterFault", message });
    });
    return new BackgroundRenewer(thread);
  }

  /** Keeps a lease alive until the returned function is called. */
  keep(lease: LeaseId): () => void {
    this.leases.add(lease);
    this.heartbeat();
    return () => {
      this.leases.delete(lease);
      this.heartbeat();
    };
  }

  /** Allows the main thread the time that opening a world can take. */
  async whileOpening<T>(open: () => Promise<T>): Promise<T> {
    this.openings++;
    this.heartbeat();
    try {
      return await open();
    } finally {
      this.openings--;
      this.heartbeat();
    }
  }

  close(): void {
    clearInterval(this.timer);
    void this.thread.terminate();
  }

  private heartbeat(): void {
    const limitMs = this.openings > 0 ? LONGEST_OPENING_MS : LONGEST_BUSY_MS;
    this.thread.postMessage({ leases: [...this.leases], limitMs } satisfies Heartbeat);
  }
}
