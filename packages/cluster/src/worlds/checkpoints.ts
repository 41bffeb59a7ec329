import type { Ledger } from "@populace/server";
import { encodeSave, type Simulation } from "@populace/toolkit";
import type { Checkpoint } from "../leases/lease.js";
import type { MigrationQueue } from "./migrations.js";

/** Migrations wait for a checkpoint, so they bring it forward: at most this often, and using a tenth of the time. */
const MIN_GAP_MS = 200;
const GAP_OVER_COST = 10;
/** Checkpoints count as failing once the last one is this much older than the interval. */
const OVERDUE_MS = 5000;

/** Takes one world's checkpoints, and says when the next is due. */
export class Checkpoints {
  /** When the checkpoint that Redis now has was taken. */
  private storedAt = performance.now();
  private takenAt = -Infinity;
  private packingMs = 0;
  private storingMs = 0;
  private isWanted = true;
  private hasFailed = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly migrations: MigrationQueue,
    private readonly ledger: Ledger,
    private readonly intervalMs: number,
  ) {}

  get unsavedMs(): number {
    return performance.now() - this.storedAt;
  }

  get isOverdue(): boolean {
    return this.unsavedMs > this.intervalMs + OVERDUE_MS;
  }

  /** A checkpoint starts early enough to be stored before the last one is a whole interval old. */
  get dueInMs(): number {
    const periodic = this.storedAt + this.intervalMs - MIN_GAP_MS - 2 * this.storingMs;
    const early = this.takenAt + GAP_OVER_COST * this.packingMs;
    const due = this.isWanted || this.migrations.hasPending ? Math.min(periodic, early) : periodic;
    // While Redis refuses checkpoints one is always overdue, and retries would take all of a large world's time.
    return Math.max(this.hasFailed ? early : due, this.takenAt + MIN_GAP_MS) - performance.now();
  }

  requestSoon(): void {
    this.isWanted = true;
  }

  /** Takes a checkpoint of the world as it is at the call. `store` returns whether Redis accepted it. */
  async take(notes: unknown, store: (checkpoint: Checkpoint) => Promise<boolean>): Promise<boolean> {
    const takenAt = performance.now();
    this.takenAt = takenAt;
    this.isWanted = false;
    this.hasFailed = true;
    const [pending, written] = [this.migrations.pending(), JSON.stringify(notes)];
    const snapshot = this.simulation.draftSnapshot();
    // The rest of the packing is done between ticks, and costs about five times as much.
    this.packingMs = 6 * (performance.now() - takenAt);
    if (!(await store({ ...pending, notes: written, save: await encodeSave(snapshot) }))) return false;
    this.migrations.confirm(pending);
    void this.ledger.saved(snapshot.accounts);
    this.hasFailed = false;
    this.storedAt = takenAt;
    this.storingMs = performance.now() - takenAt;
    return true;
  }
}
