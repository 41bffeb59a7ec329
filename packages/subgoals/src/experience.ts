import { asIs, Component, type Entity } from "@populace/core";

const LEARNING_SHARE = 0.2;
const LEAST_RATE = 0.2;
/** A rate this near to 1 is forgotten. */
const HEALED_RATE = 0.995;

type Rates = readonly { readonly action: string; readonly rate: number }[];

/** How well each action has gone for each NPC. */
export class Experience extends Component {
  readonly savedAs = "experience";
  private readonly rates = this.objects("rates", asIs<Rates>());

  rate(entity: Entity, action: string): number {
    return this.rates[entity]?.find((each) => each.action === action)?.rate ?? 1;
  }

  all(entity: Entity): Record<string, number> {
    return Object.fromEntries((this.rates[entity] ?? []).map(({ action, rate }) => [action, rate]));
  }

  learn(entity: Entity, action: string, succeeded: boolean): void {
    const before = this.rate(entity, action);
    if (succeeded && before === 1) return;
    const rate = Math.max(LEAST_RATE, before + LEARNING_SHARE * (+succeeded - before));
    const others = (this.rates[entity] ?? []).filter((each) => each.action !== action);
    this.add(entity);
    this.rates[entity] = rate < HEALED_RATE ? [...others, { action, rate }] : others;
  }
}
