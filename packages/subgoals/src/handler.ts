import { Flags, Npc, type Status, type StopReason, TaskRunner, taskEvent, taskFailedEvent } from "@populace/behavior";
import { Store } from "@populace/core";
import { Beliefs } from "@populace/tactics";
import { Priority, SETTLING_SECONDS } from "./action-table.js";
import { Context } from "./context.js";
import { Execution } from "./execution.js";
import { GoalFactory, hasBeatCome } from "./goal-factory.js";
import type { Mind, Pursuit, Run, Step } from "./mind.js";
import { Overlay } from "./overlay.js";
import { Profit } from "./profit.js";
import { RequestQueue } from "./request-queue.js";
import { Stacks } from "./stacks.js";

export const THINK_SECONDS = 0.1;
const GUARD_SECONDS = 0.5;
const COMBAT_REVIEW_SECONDS = 1;
const MISSION_REVIEW_SECONDS = 5;
/** However much happens, reviews are this far apart. */
const STIRRED_REVIEW_SECONDS = 0.4;
/** Steps begun or ended in one look at the stacks. The rest waits for the next. */
const MOST_STEPS = 8;

/** Runs one mind, for the NPC in focus: its action, its needs, its guards, and its requests to the planner. */
export class Handler extends Store {
  private readonly npc = this.writes(Npc);
  private readonly overlay = this.reads(Overlay);
  private readonly context = this.writes(Context);
  private readonly stacks = this.writes(Stacks);
  private readonly queue = this.writes(RequestQueue);
  private readonly execution = this.writes(Execution);
  private readonly factory = this.writes(GoalFactory);
  private readonly beliefs = this.reads(Beliefs);
  private readonly flags = this.writes(Flags);
  private readonly profit = this.reads(Profit);
  private readonly taskRunner = this.reads(TaskRunner);

  /** Returns the seconds for which its action needs no update. */
  think(mind: Mind): number {
    const { world } = this;
    const { eid } = this.npc;
    const hasNews = this.takeStock(mind);
    const { leading, run } = mind;
    this.npc.rest = 0;
    if (leading && run && run.step === leading.top?.id) this.carryOn(mind, leading, run);
    const { rest } = this.npc;
    if (!this.isPresent(mind)) return 0;
    if (hasNews || hasBeatCome(world, mind, world.serial[eid], GUARD_SECONDS)) this.checkChain(mind);
    this.factory.assess(mind);
    this.settle(mind);
    this.askForReview(mind);
    mind.thoughtAt = world.tick;
    this.context.leave(world);
    return mind.run === run && run?.background.length === 0 ? rest : 0;
  }

  /** Between thinks: takes up what the planner has just changed. */
  wake(mind: Mind): void {
    this.settle(mind);
    this.context.leave(this.world);
  }

  /** Stops its action, and gives up all its goals. */
  halt(mind: Mind, reason: StopReason, why: string): void {
    this.execution.stop(mind, reason);
    // The lowest first, so that no link brings any of them back to life.
    for (const pursuit of mind.pursuits.toReversed()) this.stacks.cancel(mind, pursuit, why);
    mind.isWoken = false;
  }

  /** False once a task has removed the NPC. */
  private isPresent({ owner }: Mind): boolean {
    return this.world.resolve(owner) !== 0;
  }

  /** Returns whether it has been hurt, or the threats or the markers have changed. */
  private takeStock(mind: Mind): boolean {
    const { npc, beliefs } = this;
    const health = npc.vitals.health[npc.eid];
    let outlook = beliefs.team(npc).markers.at(-1)?.since ?? 0;
    for (const { id } of beliefs.threatsTo(npc.eid)) outlook -= id;
    const hasNews = health < mind.health || outlook !== mind.outlook;
    mind.health = health;
    mind.outlook = outlook;
    mind.isStirred ||= hasNews;
    return hasNews;
  }

  private carryOn(mind: Mind, pursuit: Pursuit, run: Run): Status {
    const { execution, npc, world } = this;
    const step = pursuit.top;
    this.context.mind = mind;
    this.context.enter(step, world);
    const status = execution.update(mind, run);
    if (status === "running" || mind.run !== run) return "running";
    const { failure, eid } = npc;
    const { culprit } = execution;
    const { action } = run;
    execution.stop(mind, status === "done" ? "finished" : "failed");
    if (pursuit.top !== step) return "running";
    if (status === "done") {
      this.flags.worked(eid, action);
      this.stacks.complete(mind, pursuit, pursuit.stacks.length - 1);
    } else {
      world.events.emit(taskFailedEvent, eid, { task: culprit?.name ?? null, reason: failure, action: action.id });
      this.flags.failed(eid, action, culprit ?? { name: action.id, at: action.at }, failure);
      this.stacks.fail(mind, pursuit, pursuit.stacks.length - 1, failure);
    }
    return status;
  }

  /** From the goal's own stack up: a subgoal that has succeeded, or a guard that has broken, settles all above it. */
  private checkChain(mind: Mind): void {
    const { overlay } = this;
    const pursuit = mind.leading;
    for (let index = 0; pursuit && index < pursuit.stacks.length; index++) {
      for (const step of pursuit.stacks[index].steps) {
        const { guards, done, children } = step.use.action;
        const isWaiting = step.startedAt > 0 && children.length > 0 && done !== undefined;
        if (step.isUnbound || (guards.length === 0 && !isWaiting)) continue;
        const verdict = overlay.within(
          mind,
          step,
          () => (isWaiting && overlay.holds(done)) || guards.find((guard) => !overlay.holds(guard)),
        );
        if (verdict === undefined) continue;
        if (verdict === true) this.stacks.complete(mind, pursuit, index);
        else this.stacks.spoil(mind, pursuit, index, verdict.text, step);
        return;
      }
    }
  }

  /** Makes the body do what the top of the stacks says. */
  private settle(mind: Mind): void {
    for (let steps = 0; steps < MOST_STEPS && this.isPresent(mind); steps++) {
      const pursuit = mind.leading;
      const step = pursuit?.top;
      if (mind.run && (mind.run.step !== step?.id || step.wasCovered)) this.execution.stop(mind, "interrupted");
      if (!pursuit || !step || mind.run || !this.activate(mind, pursuit, step)) break;
    }
    mind.isWoken = false;
  }

  /** Returns whether that has changed the stacks. */
  private activate(mind: Mind, pursuit: Pursuit, step: Step): boolean {
    const { overlay, stacks, world, npc } = this;
    const { action } = step.use;
    const index = pursuit.stacks.length - 1;
    if (pursuit.request && pursuit.request.kind !== "Review") return false;
    // What outranks it is about to cover it.
    if (mind.pursuits[0].goal.priority < pursuit.goal.priority) return false;
    if (step.isUnbound) return this.ask(mind, pursuit, "Repair");
    const isSubgoal = action.children.length > 0;
    const { wasCovered } = step;
    step.wasCovered = false;
    const verdict = overlay.within(mind, step, () => {
      if (action.done && overlay.holds(action.done)) return true;
      if (isSubgoal && step.startedAt) return action.guards.find((guard) => !overlay.holds(guard)) ?? 0;
      return (
        action.conditions.find(({ forms, optional }) => !optional && !overlay.holds(forms[0])) ??
        (isSubgoal ? 0 : this.estimate(step))
      );
    });
    if (verdict === true) stacks.complete(mind, pursuit, index);
    else if (typeof verdict === "number") {
      if (!isSubgoal || !step.startedAt)
        world.events.emit(taskEvent, npc.eid, { task: action.id, goal: pursuit.goal.id });
      step.startedAt ||= world.tick;
      if (isSubgoal) return this.ask(mind, pursuit, "Expand");
      return this.carryOn(mind, pursuit, this.execution.start(mind, step, verdict)) !== "running";
    } else if ("text" in verdict) stacks.spoil(mind, pursuit, index, verdict.text, step);
    else if (wasCovered) return this.ask(mind, pursuit, "Repair");
    else {
      world.events.emit(taskFailedEvent, npc.eid, { task: null, reason: "conditionFailed", action: action.id });
      stacks.fail(mind, pursuit, index, `it needs ${verdict.name}`);
    }
    return true;
  }

  /** Seconds, from where it now stands. */
  private estimate({ use, seconds }: Step): number {
    try {
      return this.profit.secondsFor(use) ?? seconds;
    } catch (error) {
      this.taskRunner.blame({ name: use.action.id, at: use.action.at }, error);
      return seconds;
    }
  }

  private ask(mind: Mind, pursuit: Pursuit, kind: "Expand" | "Repair"): false {
    this.queue.ask(mind, pursuit, kind);
    return false;
  }

  private askForReview(mind: Mind): void {
    const { world } = this;
    const pursuit = mind.leading;
    if (!pursuit || pursuit.request || pursuit.goal.priority === Priority.Required) return;
    const usual = pursuit.goal.priority === Priority.Combat ? COMBAT_REVIEW_SECONDS : MISSION_REVIEW_SECONDS;
    const since = world.tick - Math.max(mind.reviewedAt, mind.isStirred ? 0 : pursuit.stacks[0].bornAt);
    if (since < world.ticks(mind.isStirred ? STIRRED_REVIEW_SECONDS : usual)) return;
    // News is kept until some stack is old enough to be outbid.
    if (world.tick - pursuit.stacks[0].bornAt < world.ticks(SETTLING_SECONDS)) return;
    mind.reviewedAt = world.tick;
    mind.isStirred = false;
    this.queue.ask(mind, pursuit, "Review");
  }
}
