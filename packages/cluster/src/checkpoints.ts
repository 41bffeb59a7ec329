import { encodeSave, type Simulation } from "@populace/toolkit";
import type { Border } from "./border.js";
import type { Checkpoint } from "./store.js";

/** Crossings wait for a checkpoint, so one is taken early for them; but this far apart, and in a tenth of the time. */
const LEAST_GAP_MS = 200;
const GAP_OVER_COST = 10;
/** Checkpoints count as failing once the last one is this much older than the interval. */
const OVERDUE_MS = 5000;

/** Takes one world's checkpoints, and says when the next is due. */
export class Checkpoints {
  /** When the world was as Redis now has it. */
  private storedAt = performance.now();
  private takenAt = -Infinity;
  private packingMs = 0;
  private storingMs = 0;
  private isWanted = true;
  private hasFailed = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly border: Border,
    private readonly intervalMs: number,
  ) {}

  get unsavedMs(): number {
    return performance.now() - this.storedAt;
  }

  get isOverdue(): boolean {
    return this.unsavedMs > this.intervalMs + OVERDUE_MS;
  }

  /** It is begun early enough to be stored by the time that the last is a whole interval old. */
  get dueInMs(): number {
    const periodic = this.storedAt + this.intervalMs - LEAST_GAP_MS - 2 * this.storingMs;
    const early = this.takenAt + GAP_OVER_COST * this.packingMs;
    const due = this.isWanted || this.border.hasNews ? Math.min(periodic, early) : periodic;
    // While Redis refuses them, one is always overdue, and they would take all of a large world's time.
    return Math.max(this.hasFailed ? early : due, this.takenAt + LEAST_GAP_MS) - performance.now();
  }

  want(): void {
    this.isWanted = true;
  }

  /** Of the world as it is at the call. `store` says whether Redis took it. */
  async take(notes: unknown, store: (checkpoint: Checkpoint) => Promise<boolean>): Promise<boolean> {
    const takenAt = performance.now();
    this.takenAt = takenAt;
    this.isWanted = false;
    this.hasFailed = true;
    const [dealings, written] = [this.border.dealings(), JSON.stringify(notes)];
    const snapshot = this.simulation.snapshot();
    // The rest of the packing is done between ticks, and costs about as much again.
    this.packingMs = 2 * (performance.now() - takenAt);
    if (!(await store({ ...dealings, notes: written, save: await encodeSave(snapshot) }))) return false;
    this.border.settle(dealings);
    this.hasFailed = false;
    this.storedAt = takenAt;
    this.storingMs = performance.now() - takenAt;
    return true;
  }
}
