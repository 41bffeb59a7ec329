import { Attention, Detail, type Entity, Life, Possessed, Vitals, type World } from "@populace/core";
import { Steering } from "@populace/steering";

/** Whether a brain has the use of its body. */
export class Readiness {
  /** The components whose members have a brain that no other may be added beside. */
  readonly soleBrains: { readonly has: Uint8Array }[] = [];

  private readonly life: Uint8Array;
  private readonly detail: Uint8Array;
  private readonly ordered: Uint8Array;
  private readonly possessed: Uint8Array;

  constructor(world: World) {
    this.life = world.use(Vitals).life;
    this.detail = world.use(Attention).detail;
    this.ordered = world.use(Steering).ordered;
    this.possessed = world.use(Possessed).has;
  }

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
