import { Crouching, length, Transforms, type World } from "@populace/core";
import { z } from "zod";
import { defineOperator, type Operator } from "../vocabulary.js";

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
  fields: { down: z.boolean().default(true) },
  alwaysPlans: () => true,
  start({ down }, { world, entity, transforms }) {
    const crouching = world.use(Crouching);
    if (!down) return crouching.remove(entity);
    crouching.add(entity);
    crouching.x[entity] = transforms.x[entity];
    crouching.y[entity] = transforms.y[entity];
  },
});
