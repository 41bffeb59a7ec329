import { field, type TagDefinition } from "@populace/content";
import { Crouching } from "@populace/core";
import { defineCondition, defineMeasure, defineOperator } from "../define.js";
import { formulaField, partsOf } from "./formula.js";

/** What a distance reads as when there is no such place, or no way there. */
export const FAR = 1e6;

export const formulaTags: readonly TagDefinition[] = [
  defineCondition({
    name: "FormulaPrecondition",
    summary: "The formula is not 0.",
    fields: { is: formulaField },
    tagsWithin: ({ is }) => [...is.measures],
    test({ is }, npc) {
      if (npc.dryRun)
        for (const [part, value] of Object.entries(partsOf(is, npc))) npc.dryRun.remark(`${part} is ${value}`);
      return is.value(npc) !== 0;
    },
  }),
  defineOperator({
    name: "ComputeOperator",
    summary: "Stores what the formula comes to.",
    fields: { key: field.output("number"), value: formulaField },
    tagsWithin: ({ value }) => [...value.measures],
    alwaysPlans: () => true,
    plan({ key, value }, npc) {
      npc.blackboard.set(key, value.value(npc));
      return true;
    },
  }),
  defineMeasure({
    name: "time",
    summary: "Seconds since the world began.",
    measure: (_, { world }) => world.time,
  }),
  defineMeasure({
    name: "health",
    summary: "Its own health.",
    measure: (_, { vitals, eid }) => vitals.health[eid],
  }),
  defineMeasure({
    name: "maxHealth",
    summary: "The most that it can have.",
    measure: (_, { vitals, eid }) => vitals.maxHealth[eid],
  }),
  defineMeasure({
    name: "speed",
    summary: "Its top speed.",
    measure: (_, { bodies, eid }) => bodies.speed[eid],
  }),
  defineMeasure({
    name: "crouching",
    summary: "1 while it crouches.",
    uses: { crouching: Crouching },
    measure: ({ crouching }, { eid }) => crouching.has[eid],
  }),
  defineMeasure({
    name: "between",
    summary: "The straight line between two places.",
    fields: { fromKey: field.key("any"), toKey: field.key("any") },
    measure({ fromKey, toKey }, { blackboard, transforms }) {
      const [from, to] = [blackboard.point(fromKey), blackboard.point(toKey)];
      return from && to ? Math.min(FAR, transforms.overlaps.distance(from, to)) : FAR;
    },
  }),
];
