import { Blackboards } from "@populace/behavior";
import type { World } from "@populace/core";
import { Domain } from "./domain.js";
import { HTNComponent } from "./htn-component.js";
import { Outlines } from "./outline.js";

/** Moves each brain over to a domain that has been loaded anew. Only those that can reach a change start afresh. */
export function rebindBrains(world: World): void {
  const brains = world.use(HTNComponent);
  const outlines = world.use(Outlines);
  outlines.clear();
  for (const entity of brains.members().slice()) {
    const old = brains.root[entity];
    const root = old && world.use(Domain).get(old.id);
    const plan = brains.plan[entity];
    if (root?.fingerprint() !== old?.fingerprint()) {
      brains.halt(entity, "reloaded");
      brains.queued[entity] = 0;
      world.use(Blackboards).legacy[entity] = root?.legacy ? 1 : 0;
    } else if (root && plan) {
      plan.rebind(outlines.along(root, plan.outline.record));
    }
    brains.root[entity] = root;
  }
}
