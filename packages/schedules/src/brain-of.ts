import { type Guest, Guests, type Npc } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import { ScheduleBrains } from "./brains.js";

function nearest(world: World, entity: Entity, level: number): ScheduleBrains {
  const chain: readonly (Guest & { brains?: unknown })[] = world.use(Guests).of(entity);
  for (let at = Math.min(level, chain.length) - 1; at >= 0; at--) {
    const { brains } = chain[at];
    if (brains instanceof ScheduleBrains) return brains;
  }
  return world.use(ScheduleBrains);
}

/** The columns of the schedule brain that the task being called belongs to, or else of the nearest that holds it. */
export function brainOf({ world, eid }: Npc): ScheduleBrains {
  return nearest(world, eid, world.use(Guests).levelOf(eid));
}

/** Those of the NPC's innermost schedule brain. They lack the NPC if it has none. */
export function innermostBrain(world: World, entity: Entity): ScheduleBrains {
  return nearest(world, entity, Infinity);
}
