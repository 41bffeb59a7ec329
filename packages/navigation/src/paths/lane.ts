import { type Loading, type Saving, type SharedTable, WorkBudget } from "@populace/core";
import type { PathTicket } from "./path.js";

const LEAST_PREFETCHED = 16;

export type TicketTable = SharedTable<PathTicket, unknown>;

export interface StoredLane {
  readonly credit: number;
  readonly waiting: readonly number[];
}

/** Requests that wait in order for one budget. */
export class Lane {
  readonly waiting: PathTicket[] = [];
  readonly budget: WorkBudget = new WorkBudget();
  /** How many of its requests are worth prefetching. It is no part of the run's state. */
  likelyServed = 0;

  /** `mostWork` is about the most that one of its searches takes. */
  constructor(private readonly mostWork: number) {}

  /**
   * How many to search together next, after so many have taken so much work in this tick. A batch cannot be stopped, so the
   * first allows for the worst. Later ones go by the mean so far, and grow only as fast as that earns trust.
   */
  batchSize(searched: number, work: number): number {
    const { credit } = this.budget;
    const safe = Math.ceil(credit / this.mostWork);
    return searched === 0 ? safe : Math.min(Math.ceil((credit * searched) / work), safe + searched);
  }

  /** After an update. A lane that keeps up has room for a burst, and one that is behind will go on as it did. */
  noteServed(count: number): void {
    this.likelyServed = this.waiting.length === 0 ? 2 * count + LEAST_PREFETCHED : count;
  }

  save(saving: Saving, table: TicketTable): StoredLane {
    const waiting = this.waiting.flatMap((ticket) => (ticket.result ? [] : saving.refer(table, ticket)));
    return { credit: this.budget.credit, waiting };
  }

  restore({ credit, waiting }: StoredLane, loading: Loading, table: TicketTable): void {
    this.budget.credit = credit;
    for (const number of waiting) this.waiting.push(loading.lookUp(table, number));
  }
}
