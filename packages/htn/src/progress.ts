import { Readiness } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import type { Compound } from "./domain.js";
import { HTNComponent } from "./htn-component.js";
import type { Plan } from "./plan.js";

/** How far a root or a guest has got. Plain JSON. */
export interface PlanProgress {
  readonly root: string | null;
  readonly traversal: readonly number[] | null;
  readonly plan: readonly string[] | null;
  /** The running task, and its place in the plan. */
  readonly task: string | null;
  readonly step: number | null;
  readonly background: readonly string[];
  readonly planning: boolean;
}

export function progressOf(
  root: Compound | undefined,
  plan: Plan | undefined,
  task: string | undefined,
  planning: boolean,
): PlanProgress {
  return {
    root: root?.id ?? null,
    traversal: plan?.outline.record ?? null,
    plan: plan?.outline.tasks.map(({ name }) => name) ?? null,
    task: task ?? null,
    step: plan?.step ?? null,
    background: plan?.background?.map(({ name }) => name) ?? [],
    planning,
  };
}

export function runningTask(world: World, entity: Entity): string | undefined {
  const brains = world.use(HTNComponent);
  const task = brains.plan[entity]?.running;
  return task && brains.enabled[entity] && world.use(Readiness).mayThink(entity) ? task.name : undefined;
}

export function labelOf(root: Compound, task: string | undefined): string {
  return `compound ${root.id} > ${task ?? "planning"}`;
}

export function reportOf(world: World, entity: Entity): PlanProgress & { id: number; name: string | null } {
  const { root, plan, search } = world.use(HTNComponent);
  return {
    id: world.serial[entity],
    name: world.names[entity] ?? null,
    ...progressOf(root[entity], plan[entity], runningTask(world, entity), search[entity] !== undefined),
  };
}
