import { Attention, Detail, type Entity, Life, Possessed, Store, Vitals } from "@populace/core";
import { Steering } from "@populace/steering";

/** Whether a brain has the use of its body. */
export class Readiness extends Store {
  /** The components whose members have a brain that no other may be added beside. */
  readonly soleBrains: { readonly has: Uint8Array }[] = [];

  private readonly life = this.reads(Vitals).life;
  private readonly detail = this.reads(Attention).detail;
  private readonly ordered = this.reads(Steering).ordered;
  private readonly possessed = this.reads(Possessed).has;

  mayThink(entity: Entity): boolean {
    return (
      this.life[entity] <= Life.Alive &&
      this.detail[entity] !== Detail.Asleep &&
      (this.ordered[entity] | this.possessed[entity]) === 0
    );
  }

  /** Why it may not, for people. */
  hindrance(entity: Entity): string | undefined {
    if (this.life[entity] > Life.Alive) return `it is ${this.life[entity] === Life.Dead ? "dead" : "critical"}`;
    if (this.possessed[entity]) return "a player has taken it over";
    if (this.ordered[entity]) return "it is under a `goto` order";
    return this.mayThink(entity) ? undefined : "it is asleep, with no observer near";
  }
}
