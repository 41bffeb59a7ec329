import { defineCondition, type Precondition } from "@populace/behavior";
import { defineCommand, defineComponent, type Feature, field } from "@populace/content";
import { Arguments, type Command, CommandError, type Entity } from "@populace/core";
import { z } from "zod";
import { Gauge, levelCodec } from "./gauge.js";

/** The states by rank; how far apart their thresholds are by default; and how far the level falls in a second by default. */
export const NEEDS = {
  hunger: { states: ["Dead", "Starving", "Peckish", "Okay", "Overfed"], step: 50, decay: 0.02 },
  thirst: { states: ["Dead", "Parched", "Thirsty", "Okay", "OverHydrated"], step: 150, decay: 0.1 },
} as const;

export type NeedName = keyof typeof NEEDS;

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

  /** Without a level to start at, it starts somewhere in `Okay`, so that a herd does not all starve at once. */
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
  readonly states = NEEDS.hunger.states;
}

export class Thirst extends Need {
  readonly savedAs = "thirst";
  readonly states = NEEDS.thirst.states;
}

export const needs = { hunger: Hunger, thirst: Thirst };

/** The fields that both needs have. `thresholds` is read as a list by rank. */
function needFields({ states, step, decay }: (typeof NEEDS)[NeedName]) {
  const usual = states.map((state, rank) => `\`${state}\` ${rank * step}`).join(", ");
  const thresholds = z
    .object(Object.fromEntries(states.map((state, rank) => [state, z.number().default(rank * step)])))
    .prefault({})
    .transform((given) => states.map((state) => given[state]))
    .describe(`Each state holds at or under its level. Unless given: ${usual}.`);
  return {
    thresholds,
    baseDecayRate: field.number({ default: decay, summary: "How far the level falls in a second." }),
  };
}

const startingLevel = field.number({
  optional: true,
  summary: "The level at spawn. Without it, or below 0, a random one within `Okay`.",
});

const hunger = defineComponent({
  name: "Hunger",
  summary: "A level that falls with time, and that eating raises. No state does any harm, not even `Dead`.",
  fields: {
    startingHunger: startingLevel,
    currentHunger: z.number().optional().describe("Another name for `startingHunger`."),
    ...needFields(NEEDS.hunger),
  },
  uses: needs,
  add: (_, entity, { hunger, thresholds, baseDecayRate, startingHunger, currentHunger }) =>
    hunger.begin(entity, thresholds, baseDecayRate, startingHunger ?? currentHunger),
});

const thirst = defineComponent({
  name: "Thirst",
  summary: "A level that falls with time, and that drinking raises. No state does any harm, not even `Dead`.",
  fields: { startingThirst: startingLevel, ...needFields(NEEDS.thirst) },
  uses: needs,
  add: (_, entity, given) => given.thirst.begin(entity, given.thresholds, given.baseDecayRate, given.startingThirst),
});

function needCondition(name: string, need: NeedName, component: string): Precondition {
  const stateField = `min${component}State`;
  return defineCondition({
    name,
    summary: `Its ${need} is in the state \`${stateField}\` or a worse one. False without \`${component}\`.`,
    detects: [component],
    fields: { [stateField]: field.choice(NEEDS[need].states) },
    uses: needs,
    test(given, { eid, dryRun }) {
      const store: Need = given[need];
      dryRun?.remark(
        store.has[eid]
          ? `it is ${store.describe(eid).state}, at ${Math.round(store.level(eid))}`
          : "it has no such need",
      );
      return store.isAtOrBelow(eid, store.states.indexOf(given[stateField]));
    },
  });
}

function needCommand(name: NeedName): Command {
  return defineCommand({
    name,
    summary: `Sets an entity's ${name} to a number, or to a state such as ${NEEDS[name].states[Rank.Dire]}`,
    fields: { entity: field.eid(), level: field.text() },
    uses: { need: needs[name] },
    run({ entity, level: word, need }, { world }) {
      const rank = need.states.findIndex((state) => state.toLowerCase() === word.toLowerCase());
      if (!need.has[entity]) throw new CommandError(`${world.label(entity)} feels no ${name}`);
      if (rank < 0 && !Arguments.isNumber(word))
        throw new CommandError(`LEVEL must be a number or one of ${need.states.join(", ")}, not "${word}"`);
      need.setLevel(entity, rank < 0 ? Number(word) : need.threshold(entity, rank));
      const { level, state } = need.describe(entity);
      return {
        text: `${world.label(entity)}: ${name} ${level}, ${state}`,
        data: { id: world.serial[entity], level, state },
      };
    },
  });
}

export const hungerFeature: Feature = {
  name: "hunger",
  stores: [Hunger, Thirst],
  components: [hunger, thirst],
  migrationCodecs: [levelCodec("hunger", Hunger), levelCodec("thirst", Thirst)],
  tags: [
    needCondition("HungryPrecondition", "hunger", "Hunger"),
    needCondition("ThirstyPrecondition", "thirst", "Thirst"),
  ],
  commands: [needCommand("hunger"), needCommand("thirst")],
  inspect(world, entity) {
    const own = Object.entries(world.stores.named(needs)).filter(([, need]) => need.has[entity]);
    return Object.fromEntries(own.map(([name, need]) => [name, need.describe(entity)]));
  },
};
