import { field } from "@populace/content";
import { Crouching, defineSystem, length, Transforms } from "@populace/core";
import { defineOperator } from "../define.js";
import type { Operator } from "../vocabulary.js";

/** A smaller move, such as a nudge from a neighbour, does not stand it up. */
const MOVE_METRES = 0.4;

export const standSystem = defineSystem({
  name: "stand",
  phase: "movement",
  reads: { transforms: Transforms },
  writes: { crouching: Crouching },
  update({ transforms: { x, y }, crouching }) {
    for (const entity of crouching.members())
      if (length(x[entity] - crouching.x[entity], y[entity] - crouching.y[entity]) > MOVE_METRES)
        crouching.remove(entity);
  },
});

export const crouch: Operator = defineOperator({
  name: "CrouchOperator",
  summary:
    "Crouches, or stands up. Beside a `low` fixture, a crouched body is hidden across it, and blind too. Moving stands it up.",
  fields: { down: field.boolean({ default: true }) },
  uses: { crouching: Crouching },
  alwaysPlans: () => true,
  start({ down, crouching }, { eid, transforms }) {
    if (!down) return crouching.remove(eid);
    crouching.add(eid);
    crouching.x[eid] = transforms.x[eid];
    crouching.y[eid] = transforms.y[eid];
  },
});
