import type { Entity, World } from "@populace/core";
import { Domain } from "./domain.js";
import { explainSearch, type SearchStep, searchLines } from "./explaining/explain.js";
import { DEFAULT_MAX_TASKS } from "./htn-brain.js";

export interface PlanReport {
  /** Both are null when there is no plan. */
  readonly plan: { readonly operator: string; readonly fields: Readonly<Record<string, unknown>> }[] | null;
  readonly traversal: number[] | null;
  /** Why the search was given up, if it was. */
  readonly problem?: string;
  /** Each branch and task tried, as data and as text. */
  readonly explanation: { readonly steps: readonly SearchStep[]; readonly moreSteps: number; readonly text: string };
}

/** Plans a compound to the end for an entity, and runs nothing. */
export function planOnce(world: World, entity: Entity, rootId: string): PlanReport {
  const found = explainSearch(world, entity, world.use(Domain).need(rootId), { mostTasks: DEFAULT_MAX_TASKS });
  const { outline, problem, steps, moreSteps } = found;
  return {
    plan: outline?.tasks.map(({ name, written }) => ({ operator: name, fields: written })) ?? null,
    traversal: outline ? [...outline.record] : null,
    ...(problem !== undefined && { problem }),
    explanation: { steps, moreSteps, text: searchLines(found).join("\n") },
  };
}
