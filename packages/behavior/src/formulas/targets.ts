import { type Handle, NO_HANDLE, type Place, placeAt } from "@populace/core";
import type { Value } from "../blackboard/value.js";
import { subjectOf } from "./forecast.js";

/** Collects what a finder offers, and keeps the first few by rank. */
export class Targets {
  readonly values: Value[] = [];
  private readonly ranks: number[] = [];
  private readonly subjects: number[] = [];

  /** `allows` is asked about each subject, so that one which is claimed or barred takes no place. */
  constructor(
    readonly most: number,
    private readonly allows: (subject: number) => boolean,
  ) {}

  get isFull(): boolean {
    return this.values.length >= this.most;
  }

  /** Whether something of this rank could still get in. */
  wants(rank: number): boolean {
    return !this.isFull || rank < this.ranks[this.most - 1];
  }

  /** The lower the rank the better; it is usually a distance. Each of these returns whether the offer was kept so far. */
  offer(rank: number, { surface, x, y, z }: Place, entity: Handle = NO_HANDLE): boolean {
    return this.wants(rank) && this.keep(rank, entity ? { entity, surface, x, y, z } : placeAt(surface, x, y, z));
  }

  /** Where it is believed to be. */
  offerFact(rank: number, fact: Place & { readonly subject: Handle }): boolean {
    return this.offer(rank, fact, fact.subject);
  }

  /** Wherever it really is, at any time. */
  offerEntity(rank: number, entity: Handle): boolean {
    return this.wants(rank) && this.keep(rank, { entity });
  }

  private keep(rank: number, value: Value): boolean {
    const { values, ranks, subjects } = this;
    const subject = subjectOf(value);
    if (subjects.includes(subject) || !this.allows(subject)) return false;
    let at = Math.min(values.length, this.most - 1);
    for (; at > 0 && ranks[at - 1] > rank; at--) {
      values[at] = values[at - 1];
      ranks[at] = ranks[at - 1];
      subjects[at] = subjects[at - 1];
    }
    values[at] = value;
    ranks[at] = rank;
    subjects[at] = subject;
    return true;
  }
}
