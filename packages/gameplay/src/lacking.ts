import {
  componentList,
  defineConsideration,
  defineOperator,
  definePrecondition,
  defineQuery,
  Verdict,
} from "@populace/behavior";
import { blackboardKey, type TagDefinition } from "@populace/content";
import { z } from "zod";

// Tags that ask about game systems which this world does not have. Each loads with a warning, and gives the answer
// that is true of a world without that system.

function impossible(name: string, lacks: string, fields: z.ZodRawShape = {}): TagDefinition {
  return defineOperator({ name, lacks, summary: "Fails its branch.", fields, plan: () => Verdict.Invalid });
}

function untrue(name: string, lacks: string, fields: z.ZodRawShape = {}): TagDefinition {
  return definePrecondition({ name, lacks, summary: "False.", fields, test: () => false });
}

/** Asks whether a state that no one is ever in equals `field`. */
function neverSo(name: string, lacks: string, field: string): TagDefinition {
  const fields = { [field]: z.boolean().default(true) };
  return definePrecondition({
    name,
    lacks,
    summary: `True only with \`${field}: false\`.`,
    fields,
    test: (given) => !given[field],
  });
}

function constant(name: string, lacks: string, value: number): TagDefinition {
  return defineConsideration({ name, lacks, summary: `${value} for every target.`, fields: {}, measure: () => value });
}

const target = { targetKey: blackboardKey("entity", "Target") };

export const lackingTags: readonly TagDefinition[] = [
  impossible("InteractWithOperator", "interaction", target),
  impossible("AltInteractOperator", "interaction", { ...target, idleKey: blackboardKey("number", "IdleTime") }),
  impossible("DropOperator", "hands"),
  impossible("SwapToFreeHandOperator", "hands"),
  impossible("EquipOperator", "hands", { target: blackboardKey("entity", "Target") }),
  impossible("PickNearbyInjectableOperator", "medicine", {
    ...target,
    targetMoveKey: blackboardKey("coordinates"),
    rangeKey: blackboardKey("number", "MedibotInjectRange"),
  }),
  impossible("MedibotInjectOperator", "medicine", target),
  impossible("UnbuckleOperator", "buckling"),
  impossible("UnPullOperator", "pulling"),
  impossible("ContainerOperator", "containers", target),
  impossible("EscapeOperator", "containers", target),

  neverSo("BuckledPrecondition", "buckling", "isBuckled"),
  neverSo("PulledPrecondition", "pulling", "isPulled"),
  neverSo("InContainerPrecondition", "containers", "isInContainer"),
  untrue("ActiveHandFreePrecondition", "hands"),
  untrue("ActiveHandEntityPrecondition", "hands"),
  untrue("HungryPrecondition", "hunger", {
    minHungerState: z.enum(["Dead", "Starving", "Peckish", "Okay", "Overfed"]),
  }),
  untrue("ThirstyPrecondition", "thirst", {
    minThirstState: z.enum(["Dead", "Parched", "Thirsty", "Okay", "OverHydrated"]),
  }),
  definePrecondition({
    name: "ActiveHandComponentPrecondition",
    lacks: "hands",
    summary: "Nothing is ever held, so it is true only with `invert`.",
    fields: { components: componentList, invert: z.boolean().default(false) },
    test: ({ invert }) => invert,
  }),

  defineQuery({ name: "InventoryQuery", lacks: "inventories", summary: "Adds nothing.", fields: {}, apply() {} }),
  defineQuery({
    name: "PuddleFilter",
    lacks: "puddles",
    summary: "Keeps nothing.",
    fields: {},
    apply(_fields, _npc, candidates) {
      candidates.length = 0;
    },
  }),

  constant("TargetAccessibleCon", "containers", 1),
  constant("TargetAmmoCon", "items", 0),
  constant("TargetAmmoMatchesCon", "items", 0),
  constant("TargetMeleeCon", "items", 0),
  constant("FoodValueCon", "hunger", 0),
  constant("DrinkValueCon", "thirst", 0),
];
