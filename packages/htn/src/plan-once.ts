import { type Task, TaskRunner } from "@populace/behavior";
import { CommandError, type Entity, type World } from "@populace/core";
import { PathQueue } from "@populace/navigation";
import { Decomposition, Outcome } from "./decomposition.js";
import { Domain } from "./domain.js";
import { DEFAULT_MOST_TASKS } from "./htn-component.js";
import { outlineOf } from "./outline.js";
import { faultOf } from "./planner.js";

export interface PlanReport {
  /** Both are null when there is no plan. */
  readonly plan: { readonly operator: string; readonly fields: Readonly<Record<string, unknown>> }[] | null;
  readonly traversal: number[] | null;
  /** Why the search was given up, if it was. */
  readonly problem?: string;
}

function describeTask({ name, written }: Task): { operator: string; fields: Readonly<Record<string, unknown>> } {
  return { operator: name, fields: written };
}

/** Plans a compound to the end for an entity, answering its path requests on the spot, and runs nothing. */
export function planOnce(world: World, entity: Entity, rootId: string): PlanReport {
  const domain = world.use(Domain);
  const root = domain.get(rootId);
  if (!root) throw CommandError.unknown("compound", rootId, domain.ids());
  const runner = world.use(TaskRunner);
  const search = new Decomposition();
  runner.npc.focus(entity);
  search.begin(root, DEFAULT_MOST_TASKS);
  let outcome = search.advance(runner, undefined, Infinity);
  while (outcome === Outcome.Unfinished) {
    world.use(PathQueue).dispatch();
    if (search.ticket?.result) outcome = search.advance(runner, undefined, Infinity);
  }
  if (outcome !== Outcome.Found) {
    const fault = faultOf(outcome, search);
    return { plan: null, traversal: null, ...(fault && { problem: fault.message }) };
  }
  const { tasks, record } = outlineOf(search);
  return { plan: tasks.map(describeTask), traversal: [...record] };
}
