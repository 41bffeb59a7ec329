import { brainView, Readiness } from "@populace/behavior";
import type { DebugView, Entity, World } from "@populace/core";
import { innermostBrain } from "./brain-of.js";
import { progressOf } from "./progress.js";

function captionOf(world: World, entity: Entity): string | undefined {
  const brains = innermostBrain(world, entity);
  if (!brains.schedule[entity] || !world.use(Readiness).mayThink(entity)) return undefined;
  const { state, schedule, task } = progressOf(brains, entity);
  return `[${state}] ${schedule}: ${String(task ?? "done").replace(/Operator$/, "")}`;
}

export const schedulesView: DebugView = brainView("schedules", "Each NPC's state, schedule and task", captionOf);
