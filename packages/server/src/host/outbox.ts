import type { HostEvent, Problem } from "@populace/protocol";

interface Batch {
  readonly n: number;
  readonly events: HostEvent[];
  readonly problems: Problem[];
}

export interface OutboxLegacy {
  readonly sent: readonly Batch[];
  /** Its `n` is that of the last report. */
  readonly unsent: Batch;
}

/** What a host must hear exactly once. Each thing is kept from when it happens until its report is acknowledged. */
export class Outbox {
  /** The number of the last report. */
  n = 0;
  /** Events and problems, sent or not. */
  size = 0;

  private events: HostEvent[] = [];
  private problems: Problem[] = [];
  private sent: Batch[] = [];

  addEvent(event: HostEvent): void {
    this.events.push(event);
    this.size++;
  }

  addProblem(problem: Problem): void {
    this.problems.push(problem);
    this.size++;
  }

  /** All that is unsent, for the next report. */
  take(): Batch {
    const batch = { n: ++this.n, events: this.events, problems: this.problems };
    if (batch.events.length + batch.problems.length > 0) this.sent.push(batch);
    this.events = [];
    this.problems = [];
    return batch;
  }

  acknowledge(n: number): void {
    const kept = this.sent.findIndex((batch) => batch.n > n);
    for (const { events, problems } of this.sent.splice(0, kept < 0 ? this.sent.length : kept))
      this.size -= events.length + problems.length;
  }

  bequeath(): OutboxLegacy {
    const { n, events, problems, sent } = this;
    return structuredClone({ sent, unsent: { n, events, problems } });
  }

  inherit({ sent, unsent }: OutboxLegacy): void {
    Object.assign(this, unsent, { sent: [...sent] });
    this.size = [...sent, unsent].reduce((sum, { events, problems }) => sum + events.length + problems.length, 0);
  }

  /** What has not been acknowledged never arrived, so the next report is to start with it. */
  takeBack(): void {
    this.events = [...this.sent.flatMap(({ events }) => events), ...this.events];
    this.problems = [...this.sent.flatMap(({ problems }) => problems), ...this.problems];
    this.sent = [];
  }
}
