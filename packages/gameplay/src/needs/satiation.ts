import { defineCondition } from "@populace/behavior";
import { type Diagnostics, defineComponent, type Feature, field, type Location, variants } from "@populace/content";
import type { Entity, StoresOf } from "@populace/core";
import { z } from "zod";
import { NEEDS, type Need, type NeedName, needs } from "./hunger.js";

// Space Station 14's newer names for hunger and thirst.

/** By rank: the names of the states that every type of satiation has. */
const COMMON_STATES = ["Dead", "Desperate", "Concerned", "Okay", "Full"];

function needCalled(name: string): NeedName | undefined {
  const lower = name.toLowerCase();
  return lower === "hunger" || lower === "thirst" ? lower : undefined;
}

/** Less than 0 for a name that is no state of that type. */
function rankOf(state: string, states: readonly string[]): number {
  return Math.max(COMMON_STATES.indexOf(state), states.indexOf(state));
}

/** The store of the need that a condition names, if the entity has that need. */
function needOf(given: StoresOf<typeof needs> & { satiationType: string }, entity: Entity): Need | undefined {
  const name = needCalled(given.satiationType);
  return name && given[name].has[entity] ? given[name] : undefined;
}

function reviewNames(name: string, bounds: readonly unknown[], at: Location, diagnostics: Diagnostics): void {
  const need = needCalled(name);
  if (!need) {
    const message = `this is always false, since no entity has the satiation "${name}"`;
    diagnostics.warn(at, message, "expected Hunger or Thirst");
    return;
  }
  const { states } = NEEDS[need];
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
  uses: needs,
  add(_, entity, given) {
    for (const name of Object.keys(given.satiations).flatMap((written) => needCalled(written) ?? [])) {
      const { states, step, decay } = NEEDS[name];
      const thresholds = states.map((_, rank) => rank * step);
      if (!given[name].has[entity]) given[name].begin(entity, thresholds, decay);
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
    uses: needs,
    test(fields, npc) {
      const need = needOf(fields, npc.eid);
      if (!need) return false;
      const levelOf = (given: number | string): number => {
        if (typeof given === "number") return given;
        const rank = rankOf(given, need.states);
        return rank < 0 ? Number.NaN : need.threshold(npc.eid, rank);
      };
      const level = need.level(npc.eid);
      npc.dryRun?.remark(`it is at ${Math.round(level)}`);
      return level > levelOf(fields.above ?? -Infinity) && level < levelOf(fields.below ?? Infinity);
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
    uses: needs,
    test(fields, { eid }) {
      const need = needOf(fields, eid);
      return need?.isAtOrBelow(eid, rankOf(fields.minSatiationState, need.states)) ?? false;
    },
  }),
];

export const satiationFeature: Feature = { name: "satiation", components: [satiation], tags: conditions };
