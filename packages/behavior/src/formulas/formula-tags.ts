import { outputKey, type TagDefinition } from "@populace/content";
import { Crouching, length } from "@populace/core";
import { defineMeasure, defineOperator, definePrecondition, Verdict } from "../vocabulary.js";
import { formulaField, partsOf } from "./formula.js";

/** What a distance reads as when there is no such place, or no way there. */
export const FAR = 1e6;

export const formulaTags: readonly TagDefinition[] = [
  definePrecondition({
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
    fields: { key: outputKey("number"), value: formulaField },
    tagsWithin: ({ value }) => [...value.measures],
    alwaysPlans: () => true,
    plan({ key, value }, npc) {
      npc.blackboard.set(key, value.value(npc));
      return Verdict.Valid;
    },
  }),
  defineMeasure("time", "Seconds since the world began.", ({ world }) => world.time),
  defineMeasure("health", "Its own health.", ({ vitals, entity }) => vitals.health[entity]),
  defineMeasure("maxHealth", "The most that it can have.", ({ vitals, entity }) => vitals.maxHealth[entity]),
  defineMeasure("speed", "Its top speed.", ({ bodies, entity }) => bodies.speed[entity]),
  defineMeasure("crouching", "1 while it crouches.", ({ world, entity }) => world.use(Crouching).has[entity]),
  defineMeasure("between(From, To)", "The straight line between two places.", ({ blackboard }, first, second) => {
    const [from, to] = [blackboard.point(first), blackboard.point(second)];
    return from && to ? length(to.x - from.x, to.y - from.y) : FAR;
  }),
];
