import { Brain, type BrainKind, type StopReason, type TaskRunner } from "@populace/behavior";
import type { Entity } from "@populace/core";
import type { Decomposition } from "./decomposition.js";
import type { Compound } from "./domain.js";
import type { Plan } from "./plan.js";

export const DEFAULT_PLAN_COOLDOWN = 0.45;
/** Far above any real domain: it only ends a search whose backtracking has blown up. */
export const DEFAULT_MAX_TASKS = 100_000;

/** One HTN brain: the compound that it plans, the plan that it runs, and its search for a better one. */
export class HtnBrain extends Brain {
  plan: Plan | undefined;
  /** The object of its last plan, for the next one. A new one would live long enough to burden the garbage collector. */
  sparePlan: Plan | undefined;
  adoptedAt = 0;
  /** A search that has not finished. The running plan carries on meanwhile. */
  search: Decomposition | undefined;
  /** Read it through `Planner.nextPlanOf`, since it trails while searches are skipped. */
  nextPlanAt = 0;
  /** Whether it is in the planner's queue. */
  queued = false;
  /** Why its last search left it with no plan, until it finds one. */
  failure: string | undefined;

  /** Ticks between searches. */
  cooldown: number = this.kind.world.ticks(DEFAULT_PLAN_COOLDOWN);
  /** If false, it searches only when it has no plan. */
  constantlyReplan = true;
  mostTasks: number = DEFAULT_MAX_TASKS;
  /** For a child: it plans again when a plan finishes, and is not done. */
  repeat = false;

  constructor(
    kind: BrainKind,
    entity: Entity,
    public root: Compound,
  ) {
    super(kind, entity);
  }

  /** The brain must be in focus. */
  stopPlan(runner: TaskRunner, reason: StopReason): void {
    const { plan } = this;
    this.plan = undefined;
    this.sparePlan = plan ?? this.sparePlan;
    runner.world.touch(this.entity);
    plan?.stop(runner, reason);
  }
}
