import { defineCondition, type Npc, type Precondition } from "@populace/behavior";
import { defineComponent, type Feature, field } from "@populace/content";
import { Arguments, type Command, CommandError, type Entity, type StoreClass } from "@populace/core";
import { z } from "zod";
import { amountCodec } from "../amount-codec.js";
import { Gauge } from "./gauge.js";

export const HUNGER_STATES = ["Dead", "Starving", "Peckish", "Okay", "Overfed"] as const;
export const THIRST_STATES = ["Dead", "Parched", "Thirsty", "Okay", "OverHydrated"] as const;

/** How far apart the thresholds are, and how far the level falls in a second, unless a prototype says. */
export const USUAL_HUNGER = { step: 50, decay: 0.02 };
export const USUAL_THIRST = { step: 150, decay: 0.1 };

/** The rank of a need's state, the same for hunger and thirst. */
export const Rank = { Empty: 0, Dire: 1, Low: 2, Okay: 3, Full: 4 } as const;

/** A level that falls by itself. It is in the lowest state whose threshold it is at or under. */
export abstract class Need extends Gauge {
  abstract readonly states: readonly string[];
  // The thresholds. That of the highest state is the capacity.
  private readonly empty = this.floats("empty");
  private readonly dire = this.floats("dire");
  private readonly low = this.floats("low");
  private readonly okay = this.floats("okay");

  /** Without a level to start at, it starts somewhere in `Okay`, so that a herd does not starve in step. */
  begin(entity: Entity, [empty, dire, low, okay, full]: readonly number[], decay: number, start = -1): void {
    const level = start >= 0 ? start : okay - (okay - low) * this.world.random.next(entity);
    this.install(entity, Math.max(full, okay), level, -decay);
    this.empty[entity] = empty;
    this.dire[entity] = dire;
    this.low[entity] = low;
    this.okay[entity] = okay;
  }

  threshold(entity: Entity, rank: number): number {
    return [this.empty, this.dire, this.low, this.okay, this.capacity][rank][entity];
  }

  rank(entity: Entity): number {
    const level = this.level(entity);
    if (level > this.okay[entity]) return Rank.Full;
    if (level > this.low[entity]) return Rank.Okay;
    if (level > this.dire[entity]) return Rank.Low;
    return level > this.empty[entity] ? Rank.Dire : Rank.Empty;
  }

  /** False without the need. */
  isAtOrBelow(entity: Entity, rank: number): boolean {
    return this.has[entity] === 1 && this.rank(entity) <= rank;
  }

  describe(entity: Entity): { level: number; state: string } {
    return { level: this.level(entity), state: this.states[this.rank(entity)] };
  }
}

export class Hunger extends Need {
  readonly savedAs = "hunger";
  readonly states = HUNGER_STATES;
}

export class Thirst extends Need {
  readonly savedAs = "thirst";
  readonly states = THIRST_STATES;
}

/** Gives the thresholds by rank, which are `step` apart unless written. */
function thresholds(states: readonly string[], step: number): z.ZodType<number[]> {
  const usual = states.map((state, rank) => `\`${state}\` ${rank * step}`).join(", ");
  return z
    .object(Object.fromEntries(states.map((state, rank) => [state, z.number().default(rank * step)])))
    .prefault({})
    .transform((given) => states.map((state) => given[state]))
    .describe(`Each state holds at or under its level. Unless given: ${usual}.`);
}

const decayRate = (usual: number): z.ZodType<number> =>
  field.number({ default: usual, summary: "How far the level falls in a second." });
const startingLevel = field.number({
  optional: true,
  summary: "The level at spawn. Without it, or below 0, a random one within `Okay`.",
});

const hunger = defineComponent({
  name: "Hunger",
  summary: "A level that falls with time, and that eating raises. No state does any harm, not even `Dead`.",
  fields: {
    baseDecayRate: decayRate(USUAL_HUNGER.decay),
    startingHunger: startingLevel,
    currentHunger: z.number().optional().describe("Another name for `startingHunger`."),
    thresholds: thresholds(HUNGER_STATES, USUAL_HUNGER.step),
  },
  add: (world, entity, fields) =>
    world
      .use(Hunger)
      .begin(entity, fields.thresholds, fields.baseDecayRate, fields.startingHunger ?? fields.currentHunger),
});

const thirst = defineComponent({
  name: "Thirst",
  summary: "A level that falls with time, and that drinking raises. No state does any harm, not even `Dead`.",
  fields: {
    baseDecayRate: decayRate(USUAL_THIRST.decay),
    startingThirst: startingLevel,
    thresholds: thresholds(THIRST_STATES, USUAL_THIRST.step),
  },
  add: (world, entity, fields) =>
    world.use(Thirst).begin(entity, fields.thresholds, fields.baseDecayRate, fields.startingThirst),
});

function feels({ world, eid, dryRun }: Npc, store: StoreClass<Need>, state: string): boolean {
  const need = world.use(store);
  dryRun?.remark(
    need.has[eid] ? `it is ${need.describe(eid).state}, at ${Math.round(need.level(eid))}` : "it has no such need",
  );
  return need.isAtOrBelow(eid, need.states.indexOf(state));
}

const conditions: readonly Precondition[] = [
  defineCondition({
    name: "HungryPrecondition",
    summary: "Its hunger is in the state `minHungerState` or a worse one. False without `Hunger`.",
    detects: ["Hunger"],
    fields: { minHungerState: field.choice(HUNGER_STATES) },
    test: ({ minHungerState }, npc) => feels(npc, Hunger, minHungerState),
  }),
  defineCondition({
    name: "ThirstyPrecondition",
    summary: "Its thirst is in the state `minThirstState` or a worse one. False without `Thirst`.",
    detects: ["Thirst"],
    fields: { minThirstState: field.choice(THIRST_STATES) },
    test: ({ minThirstState }, npc) => feels(npc, Thirst, minThirstState),
  }),
];

function needCommand(name: string, store: StoreClass<Need>, example: string): Command {
  return {
    name,
    parameters: "ENTITY LEVEL",
    summary: `Sets an entity's ${name} to a number, or to a state such as ${example}`,
    changesWorld: true,
    run(args, { world }) {
      const entity = args.entity(0);
      const word = args.words[1];
      const need = world.use(store);
      const rank = need.states.findIndex((state) => state.toLowerCase() === word.toLowerCase());
      if (!need.has[entity]) throw new CommandError(`${world.label(entity)} feels no ${name}`);
      if (rank < 0 && !Arguments.isNumber(word))
        throw new CommandError(`LEVEL must be a number or one of ${need.states.join(", ")}, not "${word}"`);
      need.setLevel(entity, rank < 0 ? args.number(1) : need.threshold(entity, rank));
      const { level, state } = need.describe(entity);
      return {
        text: `${world.label(entity)}: ${name} ${level}, ${state}`,
        data: { id: world.serial[entity], level, state },
      };
    },
  };
}

export const hungerFeature: Feature = {
  name: "hunger",
  stores: [Hunger, Thirst],
  components: [hunger, thirst],
  migrationCodecs: Object.entries({ hunger: Hunger, thirst: Thirst }).map(([name, need]) =>
    amountCodec<Need>(
      name,
      need,
      (store, entity) => store.level(entity),
      (store, entity, level) => store.setLevel(entity, level),
    ),
  ),
  tags: conditions,
  commands: [needCommand("hunger", Hunger, "Starving"), needCommand("thirst", Thirst, "Parched")],
  inspect(world, entity) {
    const [food, water] = [world.use(Hunger), world.use(Thirst)];
    return {
      ...(food.has[entity] === 1 && { hunger: food.describe(entity) }),
      ...(water.has[entity] === 1 && { thirst: water.describe(entity) }),
    };
  },
};
