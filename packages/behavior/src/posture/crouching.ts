import { field } from "@populace/content";
import { Crouching, length, Transforms, type World } from "@populace/core";
import { defineOperator } from "../define.js";
import type { Operator } from "../vocabulary.js";

/** A nudge from a neighbour does not stand it up. */
const STIR_METRES = 0.4;

export function standUpMovers(world: World): void {
  const crouching = world.use(Crouching);
  if (crouching.count === 0) return;
  const { x, y } = world.use(Transforms);
  for (const entity of crouching.members().slice())
    if (length(x[entity] - crouching.x[entity], y[entity] - crouching.y[entity]) > STIR_METRES)
      crouching.remove(entity);
}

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
