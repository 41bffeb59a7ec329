import { type Entity, Store } from "@populace/core";
import { Teams } from "./teams.js";

/** Who means to use what, so that team-mates keep off it. Whoever takes a claim saves it, and takes it again on loading. */
export class Claims extends Store {
  /** By subject. */
  private readonly holders = new Map<number, Entity[]>();
  private readonly teams = this.reads(Teams);

  take(entity: Entity, subject: number): void {
    this.holders.set(subject, [...(this.holders.get(subject) ?? []), entity]);
  }

  release(entity: Entity, subject: number): void {
    const holders = this.holders.get(subject) as Entity[];
    holders.splice(holders.indexOf(entity), 1);
    if (holders.length === 0) this.holders.delete(subject);
  }

  isTakenFrom(entity: Entity, subject: number): boolean {
    const holders = this.holders.get(subject);
    return holders?.some((other) => other !== entity && this.teams.of(other) === this.teams.of(entity)) ?? false;
  }

  holdersOf(subject: number): readonly Entity[] {
    return this.holders.get(subject) ?? [];
  }
}
