import { Brains, Keys, Npc, perform, subjectOf, TaskRunner } from "@populace/behavior";
import { Store, WorkBudget } from "@populace/core";
import { judgedEvent } from "../events.js";
import type { Judgement } from "../explaining/judgement.js";
import { Priority, SETTLING_SECONDS } from "../prototypes/action-table.js";
import { Stacks } from "../stacks.js";
import { chosenOf, type Pursuit, type Request, type Step, type SubgoalBrain } from "../subgoal-brain.js";
import { Context } from "./context.js";
import { Deliberation, MAX_WORK } from "./deliberation.js";
import { Overlay } from "./overlay.js";
import { RequestQueue } from "./request-queue.js";

/** Work each second: at least so much, and so much for each brain. */
const MIN_WORK_PER_SECOND = 6000;
const WORK_PER_BRAIN_SECOND = 20;
/** In every so many ticks the oldest request goes first, so that no review starves. */
const OLDEST_FIRST_TICKS = 10;
/** A plan that has waited this long is overdue. Those are served beyond the budget, with up to so many times its work. */
const OVERDUE_SECONDS = 0.4;
const OVERDUE_BUDGETS = 3;
/** To replace a stack, an alternative must be better by both margins. */
export const MARGIN_COINS = 5;
export const MARGIN_SHARE = 0.2;

export function outbids(alternative: number, present: number): boolean {
  return alternative - present > Math.max(MARGIN_COINS, MARGIN_SHARE * Math.abs(present));
}

/** Answers the queue's requests, within a budget of work for each tick. */
export class SubgoalPlanner extends Store {
  override readonly savedAs = "subgoalPlanner";
  /** Totals so far. The waits are the longest, in ticks: of a combat goal, of any plan in combat, and of any plan at all. */
  readonly totals = {
    plans: 0,
    reviews: 0,
    work: 0,
    reviewWork: 0,
    /** The part of `work` that was beyond the budget. */
    overdueWork: 0,
    longestCombatGoalWait: 0,
    longestCombatWait: 0,
    longestWait: 0,
  };

  private readonly npc = this.writes(Npc);
  private readonly queue = this.writes(RequestQueue);
  private readonly stacks = this.writes(Stacks);
  private readonly deliberation = this.reads(Deliberation);
  private readonly brains = this.writes(Brains);
  private readonly context = this.writes(Context);
  private readonly overlay = this.writes(Overlay);
  private readonly taskRunner = this.reads(TaskRunner);
  private readonly budget = new WorkBudget();
  private brainCount = 0;

  get allowance(): number {
    return Math.max(MIN_WORK_PER_SECOND, WORK_PER_BRAIN_SECOND * this.brainCount) * this.world.dt;
  }

  /** Returns the brains that it has answered, in spawn order. */
  run(brainCount: number): SubgoalBrain[] {
    const { budget, queue, world } = this;
    const answered: SubgoalBrain[] = [];
    this.brainCount = brainCount;
    if (queue.depth === 0 && budget.credit === 0) return answered;
    budget.refill(this.allowance);
    for (let oldest = world.tick % OLDEST_FIRST_TICKS === 0; budget.credit > 0; oldest = false) {
      const request = queue.take(oldest);
      if (!request) break;
      answered.push(request.brain);
      budget.spend(this.serve(request));
    }
    this.serveOverdue(answered);
    // Only a debt is carried over.
    budget.credit = Math.min(0, budget.credit);
    this.context.leave();
    return answered.sort((a, b) => a.owner - b.owner);
  }

  override save(): { credit: number } | undefined {
    return this.budget.credit === 0 ? undefined : { credit: this.budget.credit };
  }

  override restore({ credit }: { credit: number }): void {
    this.budget.credit = credit;
  }

  private serveOverdue(answered: SubgoalBrain[]): void {
    const { queue, totals, world } = this;
    for (let left = OVERDUE_BUDGETS * this.allowance; left > 0; ) {
      const request = queue.takeMadeBy(world.tick - world.ticks(OVERDUE_SECONDS));
      if (!request) return;
      answered.push(request.brain);
      const work = this.serve(request);
      totals.overdueWork += work;
      left -= work;
    }
  }

  private serve({ brain, pursuit, kind, tick }: Request): number {
    const { totals, world } = this;
    const { forecast } = this.npc;
    this.brains.focus(brain);
    const before = forecast.work;
    if (kind === "Review") this.review(brain, pursuit);
    else if (kind === "Repair") this.repair(brain, pursuit);
    else this.plan(brain, pursuit);
    const work = Math.max(1, forecast.work - before);
    totals[kind === "Review" ? "reviews" : "plans"]++;
    totals[kind === "Review" ? "reviewWork" : "work"] += work;
    if (kind === "Review") return work;
    const wait = world.tick - tick;
    totals.longestWait = Math.max(totals.longestWait, wait);
    if (pursuit.goal.priority !== Priority.Combat) return work;
    totals.longestCombatWait = Math.max(totals.longestCombatWait, wait);
    if (kind === "Goal") totals.longestCombatGoalWait = Math.max(totals.longestCombatGoalWait, wait);
    return work;
  }

  private plan(brain: SubgoalBrain, pursuit: Pursuit): void {
    const { stacks, deliberation } = this;
    const index = pursuit.stacks.length;
    const owner = pursuit.top;
    const trace = this.newTrace();
    const best = deliberation.choose(brain, pursuit, index, MAX_WORK, trace);
    this.emitTrace(trace, pursuit, index);
    if (best) stacks.accept(brain, pursuit, best);
    else if (!owner) stacks.discard(brain, pursuit, deliberation.refusal());
    else if (owner.use.action.thrifty) this.finish(brain, pursuit, owner);
    else stacks.fail(brain, pursuit, index - 1, deliberation.refusal());
  }

  /** For a thrifty subgoal that has no profitable child left. */
  private finish(brain: SubgoalBrain, pursuit: Pursuit, owner: Step): void {
    this.overlay.within(brain, owner, () => {
      // What the tasks write must not be undone with the overlay.
      this.npc.blackboard.effects = undefined;
      for (const task of owner.use.action.lastTasks) perform(this.taskRunner, task);
    });
    if (pursuit.top === owner) this.stacks.complete(brain, pursuit, pursuit.stacks.length - 1);
  }

  private repair(brain: SubgoalBrain, pursuit: Pursuit): void {
    const index = pursuit.stacks.length - 1;
    const step = pursuit.top as Step;
    const trace = this.newTrace();
    const branch = this.deliberation.replan(brain, pursuit, trace);
    this.emitTrace(trace, pursuit, index);
    if (branch) this.stacks.splice(brain, pursuit, branch);
    else this.stacks.invalidate(brain, pursuit, index, this.deliberation.refusal(), step.unbound ? undefined : step);
  }

  /** Searches each level again, from the goal upwards, until a stack is replaced. */
  private review(brain: SubgoalBrain, pursuit: Pursuit): void {
    const { deliberation, world } = this;
    const { forecast } = this.npc;
    const limit = forecast.work + MAX_WORK;
    // A pursuit that has been covered since it asked is left as it is.
    if (brain.leading !== pursuit) return;
    for (const [index, stack] of pursuit.stacks.entries()) {
      if (world.tick - stack.bornAt < world.ticks(SETTLING_SECONDS) || !deliberation.hasAlternatives(pursuit, index))
        continue;
      const trace = this.newTrace();
      const best = deliberation.choose(brain, pursuit, index, limit - forecast.work, trace);
      const present = chosenOf(stack);
      this.emitTrace(trace, pursuit, index);
      if (!best || (best.steps.at(-1)?.use === present.use && best.subject === subjectOf(present.target))) continue;
      if (!outbids(best.profit, deliberation.remaining(brain, pursuit, index))) continue;
      this.stacks.replace(brain, pursuit, index, best);
      return;
    }
  }

  private newTrace(): Judgement[] | undefined {
    return this.npc.blackboard.isSet(Keys.TracePlans) && this.world.events.hears(judgedEvent) ? [] : undefined;
  }

  /** Emits a `judged` event for each candidate. `resolves` is the action that they were tried as resolvers for. */
  private emitTrace(trace: readonly Judgement[] | undefined, pursuit: Pursuit, index: number, resolves?: string): void {
    for (const { action, target, terms, resolvers, activation, level, queries, objection, total, chosen } of trace ??
      []) {
      const place = { goal: pursuit.goal.id, owner: pursuit.ownerName(index), resolves: resolves ?? null };
      const verdict = { activation, level, queries, objection, ...terms, total, chosen };
      this.world.events.emit(judgedEvent, this.npc.eid, { ...place, task: action, on: target, ...verdict });
      for (const { tried } of resolvers) this.emitTrace(tried, pursuit, index, action);
    }
  }
}
