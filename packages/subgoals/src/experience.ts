import { defineMigrationCodec, type MigrationCodec } from "@populace/content";
import { asIs, Component, type Entity } from "@populace/core";
import { z } from "zod";

const LEARNING_SHARE = 0.2;
const MIN_RATE = 0.2;
/** A rate this near to 1 is forgotten. */
const HEALED_RATE = 0.995;

type Rates = readonly { readonly action: string; readonly rate: number }[];

/** How well each action has gone for each NPC. */
export class Experience extends Component {
  readonly savedAs = "experience";
  readonly rates: (Rates | undefined)[] = this.objects("rates", asIs<Rates>());

  rate(entity: Entity, action: string): number {
    return this.rates[entity]?.find((each) => each.action === action)?.rate ?? 1;
  }

  all(entity: Entity): Record<string, number> {
    return Object.fromEntries((this.rates[entity] ?? []).map(({ action, rate }) => [action, rate]));
  }

  learn(entity: Entity, action: string, succeeded: boolean): void {
    const before = this.rate(entity, action);
    if (succeeded && before === 1) return;
    const rate = Math.max(MIN_RATE, before + LEARNING_SHARE * (+succeeded - before));
    const others = (this.rates[entity] ?? []).filter((each) => each.action !== action);
    this.add(entity);
    this.rates[entity] = rate < HEALED_RATE ? [...others, { action, rate }] : others;
  }
}

export const experienceCodec: MigrationCodec = defineMigrationCodec({
  name: "experience",
  component: Experience,
  schema: z.array(z.object({ action: z.string(), rate: z.number().min(0).max(1) })),
  pack: (world, entity) => [...(world.use(Experience).rates[entity] ?? [])],
  unpack(world, entity, rates) {
    world.use(Experience).add(entity);
    world.use(Experience).rates[entity] = rates;
  },
});
