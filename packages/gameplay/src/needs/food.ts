import { ComponentNames, type Consideration, defineConsideration } from "@populace/behavior";
import { defineComponent, type Feature, field } from "@populace/content";
import {
  Component,
  type Entity,
  type EventDefinition,
  Life,
  type StoreClass,
  type StoresOf,
  Vitals,
} from "@populace/core";
import { z } from "zod";
import { ateEvent, drankEvent } from "../events.js";
import { seconds } from "../fields.js";
import { Interactions, type Use } from "../interaction/interaction.js";
import { columnCodec } from "../migration-codecs.js";
import { defineTrait, Traits } from "../traits.js";
import { Hunger, type Need, Rank, Thirst } from "./hunger.js";

const USUAL_NUTRITION = 50;
const USUAL_HYDRATION = 150;

const openable = defineTrait({
  name: "Openable",
  summary: "Food or drink that is sealed, and so passed over, unless it is `opened`. No NPC opens it.",
  fields: { opened: z.boolean().default(false) },
});

/** Food or drink, which is taken a portion at a time. */
abstract class Consumables extends Component {
  abstract readonly need: Need;
  abstract readonly event: EventDefinition<string, typeof ateEvent.fields>;
  private readonly vitals = this.reads(Vitals);
  private readonly traits = this.reads(Traits);

  readonly portions: Float64Array = this.floats("portions");
  /** How far one portion raises the need's level. */
  readonly worth: Float64Array = this.floats("worth");
  /** Seconds that one portion takes. */
  readonly delay: Float64Array = this.floats("delay");

  install(entity: Entity, portions: number, worth: number, delay: number): void {
    this.add(entity);
    this.portions[entity] = portions;
    this.worth[entity] = worth;
    this.delay[entity] = delay;
  }

  canTake(taker: Entity, target: Entity): boolean {
    if (this.portions[target] === 0 || !this.need.has[taker] || taker === target) return false;
    const life = this.vitals.life[target];
    return (life === Life.Invalid || life === Life.Dead) && this.traits.of(openable, target)?.opened !== false;
  }

  take(taker: Entity, target: Entity): void {
    const { need, world } = this;
    const left = --this.portions[target];
    need.setLevel(taker, need.level(taker) + this.worth[target]);
    world.events.emit(this.event, taker, { target: world.serial[target], level: need.level(taker), left });
  }
}

class Foods extends Consumables {
  readonly savedAs = "foods";
  readonly need = this.writes(Hunger);
  readonly event = ateEvent;
}

class Drinks extends Consumables {
  readonly savedAs = "drinks";
  readonly need = this.writes(Thirst);
  readonly event = drankEvent;
}

const uses = { foods: Foods, drinks: Drinks };

/** Soup is both eaten and drunk. Food is removed with its last portion, but a drink leaves its vessel. */
function consuming({ foods, drinks }: StoresOf<typeof uses>): Use {
  const kindsOf = (taker: Entity, target: Entity) => [foods, drinks].filter((kind) => kind.canTake(taker, target));
  return {
    name: "consume",
    secondary: true,
    suits: ({ eid }, target) => kindsOf(eid, target).length > 0,
    seconds: ({ eid }, target) => Math.max(...kindsOf(eid, target).map(({ delay }) => delay[target])),
    perform({ world, eid }, target) {
      for (const kind of kindsOf(eid, target)) kind.take(eid, target);
      if (foods.has[target] && foods.portions[target] + drinks.portions[target] === 0) world.destroy(target);
      return "done";
    },
  };
}

const portions = field.number({ whole: true, min: 0, default: 1 });
const delay = (usual: number): z.ZodType<number> => seconds.default(usual).describe("Seconds that one portion takes.");
const requiresSpecialDigestion = field.boolean({ default: false, summary: "If true, no NPC eats it." });

const food = defineComponent({
  name: "Food",
  summary:
    "Can be eaten, unless it is alive. Each of its `portions` raises `Hunger` by `nutrition`, and it is removed with the last.",
  fields: {
    portions,
    nutrition: z.number().min(0).default(USUAL_NUTRITION),
    delay: delay(1),
    requiresSpecialDigestion,
  },
  uses,
  add(_, entity, { foods, portions, nutrition, delay, requiresSpecialDigestion }) {
    if (!requiresSpecialDigestion) foods.install(entity, portions, nutrition, delay);
  },
});

const drink = defineComponent({
  name: "Drink",
  summary: "Can be drunk. Each of its `portions` raises `Thirst` by `hydration`, and after the last it stays, empty.",
  fields: { portions, hydration: z.number().min(0).default(USUAL_HYDRATION), delay: delay(0.5) },
  uses,
  add: (_, entity, { drinks, portions, hydration, delay }) => drinks.install(entity, portions, hydration, delay),
});

const edible = defineComponent({
  name: "Edible",
  summary: "Space Station 14's newer name for a `Food`, or with `edible: Drink` for a `Drink`, of the default worth.",
  fields: { edible: z.string().default("Food"), portions, delay: delay(1), requiresSpecialDigestion },
  uses,
  add(_, entity, { foods, drinks, edible, portions, delay, requiresSpecialDigestion }) {
    const [store, worth] = edible === "Drink" ? [drinks, USUAL_HYDRATION] : [foods, USUAL_NUTRITION];
    if (!requiresSpecialDigestion) store.install(entity, portions, worth, delay);
  },
});

const warnings = ["Food", "Drink"].map((kind) =>
  defineTrait({ name: `Bad${kind}`, summary: `Makes \`${kind}ValueCon\` 0, so that NPCs leave it alone.`, fields: {} }),
);

function valueCon(kind: string, store: StoreClass<Consumables>, need: string): Consideration {
  const bad = [`Bad${kind}`];
  return defineConsideration({
    name: `${kind}ValueCon`,
    summary: `1 if the NPC's \`${need}\` is \`Okay\` or worse and a portion of the target would raise it, else 0. It is 0 for what is alive, sealed or a \`${bad}\`.`,
    uses: { store, componentNames: ComponentNames },
    needs: [[need, "Satiation"]],
    score({ store, componentNames }, { eid, candidate }) {
      const isWanted = store.worth[candidate] > 0 && store.need.isAtOrBelow(eid, Rank.Okay);
      return +(isWanted && store.canTake(eid, candidate) && !componentNames.hasAll(candidate, bad));
    },
  });
}

export const foodFeature: Feature = {
  name: "food",
  stores: [Foods, Drinks],
  migrationCodecs: [columnCodec("foodPortions", Foods, "portions"), columnCodec("drinkPortions", Drinks, "portions")],
  components: [edible, food, drink, openable, ...warnings],
  tags: [valueCon("Food", Foods, "Hunger"), valueCon("Drink", Drinks, "Thirst")],
  setUp: (world) => world.use(Interactions).offer(consuming(world.stores.named(uses))),
  inspect(world, entity) {
    const { foods, drinks } = world.stores.named(uses);
    return {
      ...(foods.has[entity] === 1 && { food: { portions: foods.portions[entity], nutrition: foods.worth[entity] } }),
      ...(drinks.has[entity] === 1 && {
        drink: { portions: drinks.portions[entity], hydration: drinks.worth[entity] },
      }),
    };
  },
};
