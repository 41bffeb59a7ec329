import type { Location } from "@populace/content";
import { type Entity, Store, type World } from "@populace/core";
import { errorEvent, taskEvent } from "../events.js";
import { Npc } from "./npc.js";
import { OperatorCosts } from "./operator-costs.js";
import { Problems } from "./problems.js";
import type { Status, StopReason, Verdict } from "./status.js";
import type { Condition, Task } from "./task.js";

/** All that a planner asks of the vocabulary. */
export type Judge = Pick<TaskRunner, "npc" | "allHold" | "plan">;

/** Calls into definitions for the NPC in focus. Whatever one throws fails that NPC's task, and harms no other. */
export class TaskRunner extends Store {
  readonly npc = this.writes(Npc);
  private readonly problems = this.writes(Problems);
  readonly costs: OperatorCosts;
  /** By entity: the places whose errors are already in the log. */
  private readonly logged = new Map<Entity, Set<Location>>();

  constructor(world: World) {
    super(world);
    this.costs = new OperatorCosts(world);
  }

  allHold(conditions: readonly Condition[]): boolean {
    let at = 0;
    try {
      for (; at < conditions.length; at++) if (!conditions[at].test(conditions[at].fields, this.npc)) return false;
      return true;
    } catch (error) {
      this.blame(conditions[at], error);
      return false;
    }
  }

  plan(task: Task): Verdict {
    const { operator } = task;
    if (task.preconditions.length > 0 && !this.allHold(task.preconditions)) return false;
    if (!operator.plan) return true;
    try {
      const began = this.costs.begin();
      const verdict = operator.plan(task.fields, this.npc);
      this.costs.end(task.name, began);
      return verdict;
    } catch (error) {
      this.blame(task, error);
      return false;
    }
  }

  /** The caller must call `stop` later, whatever this returns. */
  start(task: Task, isInstant = false): Status {
    this.world.events.emit(taskEvent, this.npc.eid, isInstant ? { task: task.name, instant: true } : task.started);
    const { runs, eid } = this.npc;
    // It gets an entry of its own, so that it cannot end that of a task with the same operator which it interrupts.
    if (isInstant && runs.has[eid] && !task.operator.hasState) runs.begin(eid, task.name);
    try {
      const began = this.costs.begin();
      task.operator.start?.(task.fields, this.npc);
      this.costs.end(task.name, began);
      return "running";
    } catch (error) {
      return this.blame(task, error);
    }
  }

  update(task: Task): Status {
    const { operator } = task;
    this.npc.failure = "failed";
    this.npc.rest = 0;
    this.npc.countdown = undefined;
    if (!operator.update) return "done";
    try {
      const began = this.costs.begin();
      const status = operator.update(task.fields, this.npc);
      this.costs.end(task.name, began);
      if (status === "failed") this.warnOfMistake(task);
      return status;
    } catch (error) {
      return this.blame(task, error);
    }
  }

  stop(task: Task, reason: StopReason): void {
    try {
      task.operator.stop?.(task.fields, this.npc, reason);
    } catch (error) {
      this.blame(task, error);
    }
    const { runs, eid } = this.npc;
    if (runs.has[eid]) runs.end(eid, task.name);
  }

  /** Runs the task's services, and returns the seconds until the first of them is due again. */
  serve(task: Task): number {
    let soonest = Infinity;
    for (const service of task.services) {
      try {
        soonest = Math.min(soonest, service.definition?.run(service.fields, this.npc) ?? Infinity);
      } catch (error) {
        this.blame(service, error);
      }
    }
    return soonest;
  }

  override forget(entity: Entity): void {
    this.logged.delete(entity);
  }

  private warnOfMistake({ name, at }: Task): void {
    const { world, npc } = this;
    if (npc.mistake === undefined) return;
    const message = `${name} cannot work for ${world.prototypes[npc.eid]}`;
    this.problems.report({ severity: "warning", at, message, hint: npc.mistake });
    npc.mistake = undefined;
  }

  /** Logs what a definition threw, once for each NPC and place. */
  blame({ name, at }: { readonly name: string; readonly at: Location }, error: unknown): Status {
    const { world, npc } = this;
    const places = this.logged.get(npc.eid) ?? new Set();
    if (!places.has(at)) {
      const message = error instanceof Error ? error.message : String(error);
      this.logged.set(npc.eid, places.add(at));
      world.events.emit(errorEvent, npc.eid, { task: name, message, file: at.file, line: at.line });
      this.problems.report({
        severity: "error",
        at,
        message: `${name} threw for ${world.label(npc.eid)}: ${message}`,
      });
    }
    return npc.fail("threw");
  }
}
