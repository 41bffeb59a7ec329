import { defineCondition, type Npc } from "@populace/behavior";
import { type Diagnostics, defineComponent, type Feature, field, type Location, variants } from "@populace/content";
import type { StoreClass } from "@populace/core";
import { z } from "zod";
import { HUNGER_STATES, Hunger, type Need, THIRST_STATES, Thirst, USUAL_HUNGER, USUAL_THIRST } from "./hunger.js";

// Space Station 14's newer names for hunger and thirst.

/** By rank: the names of the states that every type of satiation has. */
const COMMON_STATES = ["Dead", "Desperate", "Concerned", "Okay", "Full"];

interface SatiationType {
  readonly store: StoreClass<Need>;
  readonly states: readonly string[];
  readonly usual: typeof USUAL_HUNGER;
}

const TYPES = new Map<string, SatiationType>([
  ["hunger", { store: Hunger, states: HUNGER_STATES, usual: USUAL_HUNGER }],
  ["thirst", { store: Thirst, states: THIRST_STATES, usual: USUAL_THIRST }],
]);

function typeCalled(name: string): SatiationType | undefined {
  return TYPES.get(name.toLowerCase());
}

/** Less than 0 for a name that is no state of that type. */
function rankOf(state: string, states: readonly string[]): number {
  return Math.max(COMMON_STATES.indexOf(state), states.indexOf(state));
}

function needOf({ world, eid }: Npc, name: string): Need | undefined {
  const type = typeCalled(name);
  const need = type && world.use(type.store);
  return need?.has[eid] ? need : undefined;
}

function reviewNames(name: string, bounds: readonly unknown[], at: Location, diagnostics: Diagnostics): void {
  const states = typeCalled(name)?.states;
  if (!states) {
    diagnostics.warn(
      at,
      `this is always false, since no entity has the satiation "${name}"`,
      "expected Hunger or Thirst",
    );
    return;
  }
  for (const bound of bounds) {
    if (typeof bound !== "string" || rankOf(bound, states) >= 0) continue;
    const hint = `expected one of ${[...new Set([...states, ...COMMON_STATES])].join(", ")}`;
    diagnostics.warn(at, `this is always false, since ${name} has no state "${bound}"`, hint);
  }
}

const satiation = defineComponent({
  name: "Satiation",
  summary:
    "Space Station 14's newer way to give `Hunger` and `Thirst`. Each of the two that is named under `satiations` is given with its defaults, unless the entity has it already.",
  fields: { satiations: z.record(z.string(), z.unknown()).default({}) },
  add(world, entity, { satiations }) {
    for (const { store, states, usual } of Object.keys(satiations).flatMap((name) => typeCalled(name) ?? [])) {
      const need = world.use(store);
      if (!need.has[entity])
        need.begin(
          entity,
          states.map((_, rank) => rank * usual.step),
          usual.decay,
        );
    }
  },
});

const satiationType = field.text({ default: "Hunger", summary: "`Hunger` or `Thirst`." });
const bound = variants<number | string>({
  noun: "bound",
  scalar: z.string().transform((text) => (text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text)),
}).optional();

const conditions = [
  defineCondition({
    name: "BaseSatiationPrecondition",
    summary:
      "Its hunger or thirst is strictly between the bounds. Each is a level, or a state that stands for its threshold. False without that need.",
    detects: ["Hunger", "Thirst"],
    fields: { satiationType, above: bound, below: bound },
    review: ({ satiationType: name, above, below }, at, diagnostics) =>
      reviewNames(name, [above, below], at, diagnostics),
    test({ satiationType: name, above = -Infinity, below = Infinity }, npc) {
      const need = needOf(npc, name);
      if (!need) return false;
      const levelOf = (given: number | string): number => {
        if (typeof given === "number") return given;
        const rank = rankOf(given, need.states);
        return rank < 0 ? Number.NaN : need.threshold(npc.eid, rank);
      };
      const level = need.level(npc.eid);
      npc.dryRun?.remark(`it is at ${Math.round(level)}`);
      return level > levelOf(above) && level < levelOf(below);
    },
  }),
  defineCondition({
    name: "SatiationPrecondition",
    summary:
      "Its hunger or thirst is in the state `minSatiationState` or a worse one. That is one of the need's own, or `Dead`, `Desperate`, `Concerned`, `Okay` or `Full`. False without that need.",
    detects: ["Hunger", "Thirst"],
    fields: { satiationType, minSatiationState: field.text() },
    review: ({ satiationType: name, minSatiationState }, at, diagnostics) =>
      reviewNames(name, [minSatiationState], at, diagnostics),
    test({ satiationType: name, minSatiationState }, npc) {
      const need = needOf(npc, name);
      return need?.isAtOrBelow(npc.eid, rankOf(minSatiationState, need.states)) ?? false;
    },
  }),
];

export const satiationFeature: Feature = { name: "satiation", components: [satiation], tags: conditions };
