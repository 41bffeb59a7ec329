import { type Loading, type Saving, WorkBudget } from "@populace/core";
import type { PathTicket } from "./path.js";
import { TICKETS } from "./stored-paths.js";

export interface StoredLane {
  readonly credit: number;
  readonly waiting: readonly number[];
}

/** Requests that wait in order for one budget. */
export class Lane {
  readonly waiting: PathTicket[] = [];
  readonly budget: WorkBudget = new WorkBudget();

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

  save(saving: Saving): StoredLane {
    const waiting = this.waiting.flatMap((ticket) => (ticket.result ? [] : saving.refer(TICKETS, ticket)));
    return { credit: this.budget.credit, waiting };
  }

  restore({ credit, waiting }: StoredLane, loading: Loading): void {
    this.budget.credit = credit;
    for (const number of waiting) this.waiting.push(loading.lookUp(TICKETS, number));
  }
}
