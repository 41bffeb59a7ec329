import { Blackboards } from "@populace/behavior";
import type { World } from "@populace/core";
import { Domain } from "./domain.js";
import { HTNComponent } from "./htn-component.js";
import { type Outline, Outlines, traceOutline } from "./outline.js";

/** Moves each brain over to a domain that has been loaded anew. Only those that can reach a change start afresh. */
export function rebindBrains(world: World): void {
  const brains = world.use(HTNComponent);
  const twins = new Map<Outline, Outline>();
  world.use(Outlines).clear();
  for (const entity of brains.members().slice()) {
    const old = brains.root[entity];
    const root = old && world.use(Domain).get(old.id);
    const plan = brains.plan[entity];
    if (root?.fingerprint() !== old?.fingerprint()) {
      brains.halt(entity, "reloaded");
      brains.queued[entity] = 0;
      world.use(Blackboards).legacy[entity] = root?.legacy ? 1 : 0;
    } else if (root && plan) {
      const twin = twins.get(plan.outline) ?? traceOutline(root, plan.outline.record);
      twins.set(plan.outline, twin);
      plan.rebind(twin);
    }
    brains.root[entity] = root;
  }
}
