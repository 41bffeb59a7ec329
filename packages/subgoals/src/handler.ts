import {
  Blackboards,
  Flags,
  perform,
  type Status,
  type StopReason,
  subjectOf,
  TaskRunner,
  taskEvent,
  taskFailedEvent,
} from "@populace/behavior";
import { Store } from "@populace/core";
import { Beliefs } from "@populace/tactics";
import { goalEvent } from "./events.js";
import { Context } from "./planning/context.js";
import { Overlay } from "./planning/overlay.js";
import { Profit } from "./planning/profit.js";
import { RequestQueue } from "./planning/request-queue.js";
import { type Goal, Priority, SETTLING_SECONDS } from "./prototypes/action-table.js";
import { Stacks } from "./stacks.js";
import { ActionRun, Pursuit, type Step, type SubgoalBrain } from "./subgoal-brain.js";

const GUARD_SECONDS = 0.5;
const COMBAT_REVIEW_SECONDS = 1;
const MISSION_REVIEW_SECONDS = 5;
/** However much happens, reviews are this far apart. */
const EARLY_REVIEW_SECONDS = 0.4;
/** An action with no `timeout` gets twice its estimate, and this much more. */
const SPARE_SECONDS = 5;
/** Steps begun or ended in one look at the stacks. The rest waits for the next. */
const MAX_STEPS = 8;

/** Runs the subgoal brain in focus: its action, its guards, its goals, and its requests to the planner. */
export class Handler extends Store {
  private readonly runner = this.writes(TaskRunner);
  private readonly overlay = this.writes(Overlay);
  private readonly context = this.writes(Context);
  private readonly stacks = this.writes(Stacks);
  private readonly queue = this.writes(RequestQueue);
  private readonly flags = this.writes(Flags);
  private readonly blackboards = this.reads(Blackboards);
  private readonly beliefs = this.reads(Beliefs);
  private readonly profit = this.reads(Profit);
  private readonly npc = this.runner.npc;

  /** Returns the seconds for which its action needs no update. */
  think(brain: SubgoalBrain): number {
    const hasNews = this.checkForNews(brain);
    const { run } = brain;
    this.npc.rest = 0;
    // Going down the stacks reads many objects, and most thoughts find them as they were.
    if (run && (brain.stacksChanged || !run.top)) run.top = brain.leading?.top;
    if (run && run.step === run.top?.id) this.runAction(brain, run.top, run);
    const { rest } = this.npc;
    if (brain.hasEnded) return 0;
    if (hasNews || brain.isDue(GUARD_SECONDS)) this.checkGuards(brain);
    this.requestGoals(brain);
    if (brain.stacksChanged || !run || brain.run !== run) this.catchUp(brain);
    this.context.leave();
    this.requestReview(brain);
    brain.thoughtAt = this.world.tick;
    return brain.run === run && run?.background.length === 0 ? rest : 0;
  }

  /** Makes the running action the one at the top of the stacks. */
  catchUp(brain: SubgoalBrain): void {
    for (let steps = 0; steps < MAX_STEPS && !brain.hasEnded; steps++) {
      const pursuit = brain.leading;
      const step = pursuit?.top;
      if (brain.run && (brain.run.step !== step?.id || step.covered)) this.stopAction(brain, "interrupted");
      if (!pursuit || !step || brain.run || !this.activate(brain, pursuit, step)) break;
    }
    brain.stacksChanged = false;
    this.context.leave();
  }

  stopAction(brain: SubgoalBrain, reason: StopReason): void {
    const { runner } = this;
    const { run } = brain;
    if (!run) return;
    brain.run = undefined;
    run.stop(runner, reason);
    if (reason === "finished" || reason === "failed") for (const task of run.action.lastTasks) perform(runner, task);
    for (const { key, value } of run.shadowed) runner.npc.blackboard.set(key, value);
    this.world.touch(brain.entity);
  }

  /** Returns whether the NPC has been hurt, or the threats or the markers have changed. */
  private checkForNews(brain: SubgoalBrain): boolean {
    const { npc, beliefs } = this;
    const health = npc.vitals.health[npc.eid];
    let outlook = beliefs.team(npc).markers.at(-1)?.since ?? 0;
    for (const { id } of beliefs.threatsTo(npc.eid)) outlook -= id;
    const hasNews = health < brain.health || outlook !== brain.outlook;
    brain.health = health;
    brain.outlook = outlook;
    brain.wantsReview ||= hasNews;
    return hasNews;
  }

  /** Updates the running action, and completes or fails its step if it ends. */
  private runAction(brain: SubgoalBrain, step: Step, run: ActionRun): Status {
    this.context.enter(brain, step);
    const status = this.runTasks(brain, run);
    if (status === "running" || brain.run !== run) return "running";
    const pursuit = brain.leading as Pursuit;
    const { failure: reason, eid: entity } = this.npc;
    const { action, culprit } = run;
    this.stopAction(brain, status === "done" ? "finished" : "failed");
    if (pursuit.top !== step) return "running";
    if (status === "done") {
      this.flags.succeeded(brain, action);
      this.stacks.complete(brain, pursuit, pursuit.stacks.length - 1);
    } else {
      this.world.events.emit(taskFailedEvent, entity, { task: culprit?.name ?? null, reason, action: action.id });
      this.flags.failed(brain, action, culprit ?? { name: action.id, at: action.at }, reason);
      this.stacks.fail(brain, pursuit, pursuit.stacks.length - 1, reason);
    }
    return status;
  }

  /** Runs tasks until one has more to do, or the action ends. */
  private runTasks(brain: SubgoalBrain, run: ActionRun): Status {
    const { runner, npc, world, overlay } = this;
    const { taskConditions, done, repeat } = run.action;
    npc.dt = (world.tick - run.updatedAt) * world.dt;
    run.updatedAt = world.tick;
    run.culprit = run.tasks[run.index];
    if (done && overlay.holds(done)) return "done";
    if (world.tick > run.deadline) return npc.fail("timedOut");
    if (run.background.length > 0 && !run.updateBackground(runner)) return "failed";
    while (brain.run === run && !run.isDone) {
      const condition = taskConditions[run.index];
      if (!run.started && condition && !overlay.holds(condition)) run.index++;
      else {
        const status = run.advance(runner);
        if (status !== "done") return status;
      }
    }
    if (!repeat) return "done";
    run.stop(runner, "finished");
    run.index = 0;
    return "running";
  }

  /** Finds the lowest subgoal that has succeeded, or step whose guard has broken, and ends all the stacks above it. */
  private checkGuards(brain: SubgoalBrain): void {
    const { overlay } = this;
    const pursuit = brain.leading;
    for (let index = 0; pursuit && index < pursuit.stacks.length; index++) {
      for (const step of pursuit.stacks[index].steps) {
        const { guards, done, children } = step.use.action;
        const isWaiting = step.startedAt > 0 && children.length > 0 && done !== undefined;
        if (step.unbound || (guards.length === 0 && !isWaiting)) continue;
        const verdict = overlay.within(
          brain,
          step,
          () => (isWaiting && overlay.holds(done)) || guards.find((guard) => !overlay.holds(guard)),
        );
        if (verdict === undefined) continue;
        if (verdict === true) this.stacks.complete(brain, pursuit, index);
        else this.stacks.invalidate(brain, pursuit, index, verdict.text, step);
        return;
      }
    }
  }

  /** Asks the planner for each goal that is wanted. A child has its assigned goal, and of its role's only the required. */
  private requestGoals(brain: SubgoalBrain): void {
    const { assigned, role } = brain;
    const isIdle = brain.pursuits.length === 0;
    this.context.enter(brain, undefined);
    for (const goal of role.goals) {
      if (assigned && goal.priority !== Priority.Required) continue;
      if (goal.every === 0 || isIdle || brain.isDue(goal.every)) this.requestGoal(brain, goal, true);
    }
    if (assigned && !assigned.outcome) this.requestGoal(brain, assigned.goal, false);
  }

  private requestGoal(brain: SubgoalBrain, goal: Goal, onlyIfWanted: boolean): void {
    const { on, when } = goal;
    const target = on === undefined ? undefined : this.npc.blackboard.target(on);
    const subject = subjectOf(target);
    for (const held of brain.pursuits) if (held.goal === goal && subjectOf(held.target) === subject) return;
    if (brain.isBarred(true, goal.id, subject)) return;
    if (onlyIfWanted && ((on !== undefined && target === undefined) || (when && !this.overlay.holds(when)))) return;
    const pursuit = new Pursuit(goal, target);
    const above = brain.pursuits.filter((other) => other.goal.priority < goal.priority).length;
    brain.pursuits = brain.pursuits.toSpliced(above, 0, pursuit);
    this.world.events.emit(goalEvent, brain.entity, { goal: goal.id, state: "requested", reason: null });
    this.queue.ask(brain, pursuit, "Goal");
  }

  /** Starts the top step, or asks the planner about it, or ends it. Returns whether the stacks have changed. */
  private activate(brain: SubgoalBrain, pursuit: Pursuit, step: Step): boolean {
    const { overlay, stacks, world } = this;
    const { action } = step.use;
    const index = pursuit.stacks.length - 1;
    if (pursuit.request && pursuit.request.kind !== "Review") return false;
    // A goal of higher priority is about to cover it.
    if (brain.pursuits[0].goal.priority < pursuit.goal.priority) return false;
    if (step.unbound) return this.ask(brain, pursuit, "Repair");
    const isSubgoal = action.children.length > 0;
    const covered = step.covered;
    step.covered = false;
    // True if it is done, a guard or a condition that is false, or else the seconds that it should take.
    const verdict = overlay.within(brain, step, () => {
      if (action.done && overlay.holds(action.done)) return true;
      if (isSubgoal && step.startedAt) return action.guards.find((guard) => !overlay.holds(guard)) ?? 0;
      const unmet = action.conditions.find(({ forms, optional }) => !optional && !overlay.holds(forms[0]));
      return unmet ?? (isSubgoal ? 0 : this.estimateSeconds(step));
    });
    if (verdict === true) stacks.complete(brain, pursuit, index);
    else if (typeof verdict === "number") {
      if (!isSubgoal || !step.startedAt)
        world.events.emit(taskEvent, brain.entity, { task: action.id, goal: pursuit.goal.id });
      step.startedAt ||= world.tick;
      if (isSubgoal) return this.ask(brain, pursuit, "Expand");
      return this.runAction(brain, step, this.startAction(brain, step, verdict)) !== "running";
    } else if ("text" in verdict) stacks.invalidate(brain, pursuit, index, verdict.text, step);
    else if (covered) return this.ask(brain, pursuit, "Repair");
    else {
      world.events.emit(taskFailedEvent, brain.entity, { task: null, reason: "conditionFailed", action: action.id });
      stacks.fail(brain, pursuit, index, `it needs ${verdict.name}`);
    }
    return true;
  }

  private ask(brain: SubgoalBrain, pursuit: Pursuit, kind: "Expand" | "Repair"): false {
    this.queue.ask(brain, pursuit, kind);
    return false;
  }

  /** The step's bindings stay on the blackboard until its action stops. */
  private startAction(brain: SubgoalBrain, { id, use: { action }, bindings }: Step, seconds: number): ActionRun {
    const { world } = this;
    const shadowed = bindings.map(({ key }) => ({ key, value: this.blackboards.read(brain.entity, key) }));
    for (const { key, value } of bindings) this.npc.blackboard.set(key, value);
    const deadline = world.tick + world.ticks(action.timeout ?? 2 * seconds + SPARE_SECONDS);
    brain.run = new ActionRun(id, action, shadowed, deadline, world.tick - 1);
    return brain.run;
  }

  /** From where the NPC stands now. */
  private estimateSeconds({ use, seconds }: Step): number {
    try {
      return this.profit.secondsFor(use) ?? seconds;
    } catch (error) {
      this.runner.blame({ name: use.action.id, at: use.action.at }, error);
      return seconds;
    }
  }

  private requestReview(brain: SubgoalBrain): void {
    const { world } = this;
    const pursuit = brain.leading;
    if (!pursuit || pursuit.request || pursuit.goal.priority === Priority.Required) return;
    const usual = pursuit.goal.priority === Priority.Combat ? COMBAT_REVIEW_SECONDS : MISSION_REVIEW_SECONDS;
    const gap = world.ticks(brain.wantsReview ? EARLY_REVIEW_SECONDS : usual);
    if (world.tick - brain.reviewedAt < gap) return;
    const age = world.tick - pursuit.stacks[0].bornAt;
    // An early review waits until some stack is old enough to be replaced.
    if (age < Math.max(world.ticks(SETTLING_SECONDS), brain.wantsReview ? 0 : gap)) return;
    brain.reviewedAt = world.tick;
    brain.wantsReview = false;
    this.queue.ask(brain, pursuit, "Review");
  }
}
