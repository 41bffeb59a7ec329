import { Keys, Npc, perform, subjectOf, TaskRunner } from "@populace/behavior";
import { Store, WorkBudget } from "@populace/core";
import { Priority, SETTLING_SECONDS } from "./action-table.js";
import { Context } from "./context.js";
import { Deliberation, MOST_WORK } from "./deliberation.js";
import { judgedEvent } from "./events.js";
import type { Judgement } from "./judgement.js";
import { chosenOf, type Mind, type Pursuit, type Request, type Step } from "./mind.js";
import { Minds } from "./minds.js";
import { Overlay } from "./overlay.js";
import { RequestQueue } from "./request-queue.js";
import { ownerName, Stacks } from "./stacks.js";

/** Work each second: at least so much, and so much for each brain. */
const LEAST_WORK_PER_SECOND = 6000;
const WORK_PER_BRAIN_SECOND = 20;
/** In every so many ticks the oldest request goes first, so that none starves. */
const TICKS_PER_AMNESTY = 10;
/** To take over, an alternative must be better by both. */
export const MARGIN_COINS = 5;
export const MARGIN_SHARE = 0.2;

export function outbids(alternative: number, present: number): boolean {
  return alternative - present > Math.max(MARGIN_COINS, MARGIN_SHARE * Math.abs(present));
}

/** Answers the queue's requests, within a budget of work for each tick. */
export class SubgoalPlanner extends Store {
  override readonly savedAs = "subgoalPlanner";
  /** So far. The waits are the longest, in ticks: of a combat goal, of any plan in combat, and of any plan at all. */
  readonly totals = {
    plans: 0,
    reviews: 0,
    work: 0,
    reviewWork: 0,
    longestCombatGoalWait: 0,
    longestCombatWait: 0,
    longestWait: 0,
  };

  private readonly npc = this.writes(Npc);
  private readonly queue = this.writes(RequestQueue);
  private readonly stacks = this.writes(Stacks);
  private readonly deliberation = this.reads(Deliberation);
  private readonly minds = this.reads(Minds);
  private readonly context = this.writes(Context);
  private readonly overlay = this.writes(Overlay);
  private readonly taskRunner = this.reads(TaskRunner);
  private readonly budget = new WorkBudget();

  get allowance(): number {
    return Math.max(LEAST_WORK_PER_SECOND, WORK_PER_BRAIN_SECOND * this.minds.count) * this.world.dt;
  }

  run(): void {
    const { budget, queue, world } = this;
    if (queue.depth === 0 && budget.credit === 0) return;
    budget.refill(this.allowance);
    for (let oldest = world.tick % TICKS_PER_AMNESTY === 0; budget.credit > 0; oldest = false) {
      const request = queue.take(oldest);
      if (!request) break;
      budget.spend(this.serve(request));
    }
    // Only a debt is carried over.
    budget.credit = Math.min(0, budget.credit);
    this.context.leave(world);
  }

  override save(): { credit: number } | undefined {
    return this.budget.credit === 0 ? undefined : { credit: this.budget.credit };
  }

  override restore({ credit }: { credit: number }): void {
    this.budget.credit = credit;
  }

  private serve({ mind, pursuit, kind, tick }: Request): number {
    const { totals, world } = this;
    const { forecast } = this.npc.focus(world.resolve(mind.owner));
    const before = forecast.work;
    if (kind === "Review") this.review(mind, pursuit);
    else if (kind === "Repair") this.repair(mind, pursuit);
    else this.plan(mind, pursuit);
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

  private plan(mind: Mind, pursuit: Pursuit): void {
    const { stacks, deliberation } = this;
    const index = pursuit.stacks.length;
    const owner = pursuit.top;
    const trace = this.newTrace();
    const best = deliberation.choose(mind, pursuit, index, MOST_WORK, trace);
    this.tell(trace, pursuit, index);
    if (best) stacks.accept(mind, pursuit, best);
    else if (!owner) stacks.discard(mind, pursuit, deliberation.refusal());
    else if (owner.use.action.thrifty) this.finish(mind, pursuit, owner);
    else stacks.fail(mind, pursuit, index - 1, deliberation.refusal());
  }

  private finish(mind: Mind, pursuit: Pursuit, owner: Step): void {
    this.overlay.within(mind, owner, () => {
      // What the tasks write is to last.
      this.npc.blackboard.effects = undefined;
      for (const task of owner.use.action.lastTasks) perform(this.taskRunner, task);
    });
    if (pursuit.top === owner) this.stacks.complete(mind, pursuit, pursuit.stacks.length - 1);
  }

  private repair(mind: Mind, pursuit: Pursuit): void {
    const index = pursuit.stacks.length - 1;
    const step = pursuit.top as Step;
    const trace = this.newTrace();
    const branch = this.deliberation.replan(mind, pursuit, trace);
    this.tell(trace, pursuit, index);
    if (branch) this.stacks.splice(mind, pursuit, branch);
    else this.stacks.spoil(mind, pursuit, index, this.deliberation.refusal(), step.isUnbound ? undefined : step);
  }

  /** From the goal upwards, until one level changes its mind. */
  private review(mind: Mind, pursuit: Pursuit): void {
    const { deliberation, world } = this;
    const { forecast } = this.npc;
    const limit = forecast.work + MOST_WORK;
    // What has been covered since it asked is kept as it is.
    if (mind.leading !== pursuit) return;
    for (const [index, stack] of pursuit.stacks.entries()) {
      if (world.tick - stack.bornAt < world.ticks(SETTLING_SECONDS) || !deliberation.hasAlternatives(pursuit, index))
        continue;
      const trace = this.newTrace();
      const best = deliberation.choose(mind, pursuit, index, limit - forecast.work, trace);
      const present = chosenOf(stack);
      this.tell(trace, pursuit, index);
      if (!best || (best.steps.at(-1)?.use === present.use && best.subject === subjectOf(present.target))) continue;
      if (!outbids(best.profit, deliberation.remaining(mind, pursuit, index))) continue;
      this.stacks.replace(mind, pursuit, index, best);
      return;
    }
  }

  private newTrace(): Judgement[] | undefined {
    return this.npc.blackboard.isSet(Keys.TracePlans) && this.world.events.hears(judgedEvent) ? [] : undefined;
  }

  private tell(
    trace: readonly Judgement[] | undefined,
    pursuit: Pursuit,
    index: number,
    parent: string | null = null,
  ): void {
    for (const { action, target, activation, level, queries, objection, terms, total, chosen, resolvers } of trace ??
      []) {
      const place = { goal: pursuit.goal.id, owner: ownerName(pursuit, index), resolves: parent };
      this.world.events.emit(judgedEvent, this.npc.eid, {
        ...place,
        task: action,
        on: target,
        activation,
        level,
        queries,
        objection,
        ...terms,
        total,
        chosen,
      });
      for (const { tried } of resolvers) this.tell(tried, pursuit, index, action);
    }
  }
}
