import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { BEAT_MS, type NodeOptions } from "./settings.js";
import type { LeaseId } from "./store.js";

/** A main thread that is busy for longer is taken to be hung, and its worlds are left for other nodes to claim. */
const LONGEST_BUSY_MS = 30_000;
const LONGEST_OPENING_MS = 600_000;

/** What the main thread tells the keeper's thread on every beat, and on every change. */
export interface Heartbeat {
  readonly leases: readonly LeaseId[];
  /** For how long to extend them if no other heartbeat follows. */
  readonly limitMs: number;
}

/**
 * Keeps a node's leases from running out while its main thread is too busy to renew them, as when it opens a large world.
 * That is done from another thread, which stops with the process: a killed or frozen node still loses its worlds on time.
 */
export class LeaseKeeper {
  private readonly leases = new Set<LeaseId>();
  private readonly timer = setInterval(() => this.beat(), BEAT_MS).unref();
  private openings = 0;

  private constructor(private readonly thread: Worker) {}

  static async start({ redis, log }: NodeOptions): Promise<LeaseKeeper> {
    const thread = new Worker(new URL("./lease-keeper-thread.js", import.meta.url), {
      workerData: redis,
      execArgv: [],
    });
    await once(thread, "message");
    thread.on("error", ({ message }) =>
      log({
        level: "error",
        event: "clusterFault",
        message: `leases are not kept while this node is busy: ${message}`,
      }),
    );
    thread.unref();
    return new LeaseKeeper(thread);
  }

  /** The result stops it. */
  keep(lease: LeaseId): () => void {
    this.leases.add(lease);
    this.beat();
    return () => {
      this.leases.delete(lease);
      this.beat();
    };
  }

  /** Allows the main thread the time that opening a world can take. */
  async whileOpening<T>(open: () => Promise<T>): Promise<T> {
    this.openings++;
    this.beat();
    try {
      return await open();
    } finally {
      this.openings--;
      this.beat();
    }
  }

  close(): void {
    clearInterval(this.timer);
    void this.thread.terminate();
  }

  private beat(): void {
    const limitMs = this.openings > 0 ? LONGEST_OPENING_MS : LONGEST_BUSY_MS;
    this.thread.postMessage({ leases: [...this.leases], limitMs } satisfies Heartbeat);
  }
}
