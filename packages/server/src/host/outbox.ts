import type { Report } from "@populace/protocol";

/** What one report carries. `n` is its number. */
interface Batch {
  readonly n: number;
  readonly events: Report["events"][number][];
  readonly problems: Report["problems"][number][];
}

const sizeOf = ({ events, problems }: Batch): number => events.length + problems.length;

/** A reliable channel to a host. Each event and problem is kept until the report that carried it is acknowledged. */
export class Outbox {
  /** Its `n` is that of the last report. */
  unsent: Batch = { n: 0, events: [], problems: [] };
  private sent: Batch[] = [];
  private sentSize = 0;

  /** The number of events and problems that are kept, sent or not. */
  get size(): number {
    return this.sentSize + sizeOf(this.unsent);
  }

  /** All that is unsent, for the next report. */
  take(): Batch {
    const batch = { ...this.unsent, n: this.unsent.n + 1 };
    if (sizeOf(batch) > 0) this.sent.push(batch);
    this.sentSize += sizeOf(batch);
    this.unsent = { n: batch.n, events: [], problems: [] };
    return batch;
  }

  acknowledge(n: number): void {
    const kept = this.sent.findIndex((batch) => batch.n > n);
    for (const batch of this.sent.splice(0, kept < 0 ? this.sent.length : kept)) this.sentSize -= sizeOf(batch);
  }

  exportState(): { sent: Batch[]; unsent: Batch } {
    return structuredClone({ sent: this.sent, unsent: this.unsent });
  }

  importState({ sent, unsent }: ReturnType<Outbox["exportState"]>): void {
    Object.assign(this, { sent, unsent, sentSize: sent.reduce((sum, batch) => sum + sizeOf(batch), 0) });
  }

  /** After a reconnection, what was not acknowledged never arrived, so the next report starts with it. */
  requeueUnacknowledged(): void {
    const all = [...this.sent.splice(0), this.unsent];
    this.sentSize = 0;
    this.unsent = {
      ...this.unsent,
      events: all.flatMap((each) => each.events),
      problems: all.flatMap((each) => each.problems),
    };
  }
}
