import { Journal, subjectOf } from "@populace/behavior";
import { type EventDefinition, Store } from "@populace/core";
import { Claims } from "@populace/tactics";
import { goalEvent, linkEvent, stackEndedEvent, stackEvent } from "./events.js";
import { Experience } from "./experience.js";
import { Overlay } from "./planning/overlay.js";
import { RequestQueue } from "./planning/request-queue.js";
import type { Branch } from "./planning/search.js";
import { Priority } from "./prototypes/action-table.js";
import { type AssignedGoal, chosenOf, type Pursuit, type Step, type SubgoalBrain } from "./subgoal-brain.js";

const MAX_FAILURES = 3;
/** Seconds for which a failed action is not tried on its target, on a mission and otherwise. */
const MISSION_BAR_SECONDS = 10;
const BAR_SECONDS = 3;
/** The same for a goal that could not be planned. */
const MISSION_RETRY_SECONDS = 2;
const RETRY_SECONDS = 0.5;
/** The same for a step that ended in the tick that it began, which would otherwise be planned again in every tick. */
const IDLE_BAR_SECONDS = 1;

/** How a stack ended. Only `failed` counts against anything. */
type Ending = "completed" | "failed" | "stale" | "outbid" | "cancelled";
type Outcome = "succeeded" | "failed" | "cancelled";

/** Every change to a brain's stacks. No task is started or stopped here: `Handler.catchUp` does that afterwards. */
export class Stacks extends Store {
  private readonly claims = this.writes(Claims);
  private readonly queue = this.writes(RequestQueue);
  private readonly experience = this.writes(Experience);
  private readonly journal = this.writes(Journal);
  private readonly overlay = this.reads(Overlay);
  /** Outcomes that linked steps are yet to hear. It is empty again by the end of each change. */
  private readonly notices: { listener: number; action: string; outcome: Outcome }[] = [];
  private isDelivering = false;

  /** Pushes a result of planning onto the pursuit. */
  accept(brain: SubgoalBrain, pursuit: Pursuit, { steps, profit }: Branch): void {
    const owner = pursuit.top;
    const stack = { steps, profit, bornAt: this.world.tick };
    const { id } = chosenOf(stack).use.action;
    if (owner) {
      owner.repeats = owner.lastChoice === id ? owner.repeats + 1 : 1;
      owner.lastChoice = id;
    }
    pursuit.stacks.push(stack);
    this.register(brain, pursuit, steps);
    this.emitStackEvent(stackEvent, brain, pursuit, pursuit.stacks.length - 1, { profit });
    this.journal.note(brain.entity, "planned", id);
  }

  /** Puts a step that has been planned again, with its resolvers, where it stood. */
  splice(brain: SubgoalBrain, pursuit: Pursuit, { steps }: Branch): void {
    const stack = pursuit.stacks[pursuit.stacks.length - 1];
    const [old, ...rest] = stack.steps;
    this.release(brain, old);
    stack.steps = [...steps, ...rest];
    this.register(brain, pursuit, steps);
    steps[steps.length - 1].listeners = old.listeners;
    this.emitStackEvent(stackEvent, brain, pursuit, pursuit.stacks.length - 1, { profit: stack.profit });
  }

  /** The top step of that stack has succeeded. Whatever it had planned is cancelled. */
  complete(brain: SubgoalBrain, pursuit: Pursuit, index: number): void {
    this.drop(brain, pursuit, index + 1, "cancelled", "its owner has succeeded");
    const stack = pursuit.stacks[index];
    const [step] = stack.steps;
    this.experience.learn(brain.entity, step.use.action.id, true);
    const isSubgoal = step.use.action.children.length > 0;
    if (isSubgoal ? step.runs === 0 && step.use.action.thrifty : step.startedAt === this.world.tick)
      this.bar(brain, step, isSubgoal ? this.barSeconds(pursuit) : IDLE_BAR_SECONDS);
    this.notify(step, "succeeded");
    if (stack.steps.length > 1) {
      this.release(brain, step);
      stack.steps = stack.steps.slice(1);
    } else {
      this.drop(brain, pursuit, index, "completed", null);
      const owner = pursuit.top;
      if (owner) Object.assign(owner, { runs: owner.runs + 1, failures: 0 });
      else this.end(brain, pursuit, "achieved", null);
    }
    this.deliverNotices(brain);
  }

  /** The top step of that stack has failed, and so has the stack. Unless it is `toBlame`, it is not barred and its success rate is kept. */
  fail(brain: SubgoalBrain, pursuit: Pursuit, index: number, reason: string, toBlame = true): void {
    this.drop(brain, pursuit, index + 1, "cancelled", "its owner has failed");
    const [step] = pursuit.stacks[index].steps;
    if (toBlame) {
      this.experience.learn(brain.entity, step.use.action.id, false);
      this.bar(brain, step, this.barSeconds(pursuit));
    }
    this.notify(step, "failed");
    this.drop(brain, pursuit, index, "failed", reason);
    const owner = pursuit.top;
    if (!owner) this.end(brain, pursuit, "failed", reason);
    else if (++owner.failures >= MAX_FAILURES)
      this.fail(brain, pursuit, index - 1, "three of its stacks in a row have failed");
    this.deliverNotices(brain);
  }

  /** Drops a stack that no longer applies, which is not a failure. Its owner plans again, with `culprit` barred for a while. */
  invalidate(brain: SubgoalBrain, pursuit: Pursuit, index: number, reason: string, culprit?: Step): void {
    if (culprit) this.bar(brain, culprit, BAR_SECONDS);
    this.drop(brain, pursuit, index, "stale", reason);
    if (index === 0) this.end(brain, pursuit, "cancelled", reason);
    this.deliverNotices(brain);
  }

  replace(brain: SubgoalBrain, pursuit: Pursuit, index: number, better: Branch): void {
    this.drop(brain, pursuit, index, "outbid", chosenOf(better).use.action.id);
    this.accept(brain, pursuit, better);
    this.deliverNotices(brain);
  }

  /** For a goal that could not be planned. Steps that are linked to its candidates hear that they failed. */
  discard(brain: SubgoalBrain, pursuit: Pursuit, reason: string): void {
    const { goal, target } = pursuit;
    brain.bar(
      true,
      goal.id,
      subjectOf(target),
      goal.priority === Priority.Mission ? MISSION_RETRY_SECONDS : RETRY_SECONDS,
    );
    for (const action of new Set(goal.candidates.map((use) => use.action.id)))
      for (const listener of this.listenersTo(brain, pursuit, action))
        this.notices.push({ listener, action, outcome: "failed" });
    this.end(brain, pursuit, "discarded", reason);
    this.deliverNotices(brain);
  }

  cancel(brain: SubgoalBrain, pursuit: Pursuit, reason: string): void {
    this.drop(brain, pursuit, 0, "cancelled", reason);
    this.end(brain, pursuit, "cancelled", reason);
    this.deliverNotices(brain);
  }

  claim({ entity }: SubgoalBrain, { use, target }: Step): void {
    if (use.claims && subjectOf(target) !== 0) this.claims.take(entity, subjectOf(target));
  }

  private release(brain: SubgoalBrain, { use, target }: Step): void {
    if (use.claims && subjectOf(target) !== 0) this.claims.release(brain.entity, subjectOf(target));
  }

  private register(brain: SubgoalBrain, pursuit: Pursuit, steps: readonly Step[]): void {
    for (const step of steps) {
      step.id = ++brain.lastId;
      if (brain.pursuits.length > 1) step.listeners = this.listenersTo(brain, pursuit, step.use.action.id);
      this.claim(brain, step);
    }
    const { leading } = brain;
    for (const { top } of brain.pursuits) if (top && top !== leading?.top) top.covered = true;
    brain.stacksChanged = true;
  }

  /** The ids of the started steps, in pursuits below this one, that have a link to the action. */
  private listenersTo(brain: SubgoalBrain, pursuit: Pursuit, action: string): number[] {
    const listeners: number[] = [];
    for (const { stacks } of brain.pursuits.slice(brain.pursuits.indexOf(pursuit) + 1)) {
      for (const { steps } of stacks)
        if (steps[0].startedAt && steps[0].use.action.links.some(({ to }) => to.id === action))
          listeners.push(steps[0].id);
    }
    return listeners;
  }

  /** Ends the stacks from that one up. */
  private drop(brain: SubgoalBrain, pursuit: Pursuit, from: number, ending: Ending, reason: string | null): void {
    this.queue.withdraw(pursuit);
    brain.stacksChanged = true;
    for (let index = pursuit.stacks.length - 1; index >= from; index--) {
      const stack = pursuit.stacks[index];
      const own = index === from ? ending : "cancelled";
      const why = index === from ? reason : "its owner's stack has ended";
      this.emitStackEvent(stackEndedEvent, brain, pursuit, index, { outcome: own, reason: why });
      if (index === from && ending !== "completed")
        this.journal.note(brain.entity, ending, chosenOf(stack).use.action.id, reason);
      for (const step of stack.steps) {
        this.release(brain, step);
        this.notify(step, "cancelled");
      }
      pursuit.stacks.pop();
    }
  }

  private end(
    brain: SubgoalBrain,
    pursuit: Pursuit,
    state: AssignedGoal["outcome"] | "cancelled",
    reason: string | null,
  ): void {
    const { id } = pursuit.goal;
    const entity = brain.entity;
    this.queue.withdraw(pursuit);
    brain.pursuits = brain.pursuits.filter((other) => other !== pursuit);
    brain.stacksChanged = true;
    if (brain.assigned?.goal === pursuit.goal && state !== "cancelled") brain.assigned.outcome = state;
    if (state === "discarded" || state === "achieved") this.journal.note(entity, state, id, reason);
    this.world.events.emit(goalEvent, entity, { goal: id, state: state ?? null, reason });
  }

  private notify(step: Step, outcome: Outcome): void {
    for (const listener of step.listeners) this.notices.push({ listener, action: step.use.action.id, outcome });
    if (step.listeners.length > 0) step.listeners = [];
  }

  private deliverNotices(brain: SubgoalBrain): void {
    if (this.isDelivering || this.notices.length === 0) return;
    this.isDelivering = true;
    for (const { listener, action, outcome } of this.notices) {
      for (const pursuit of brain.pursuits) {
        const index = pursuit.stacks.findIndex(({ steps }) => steps[0].id === listener);
        if (index >= 0) this.followLink(brain, pursuit, index, action, outcome);
      }
    }
    this.notices.length = 0;
    this.isDelivering = false;
  }

  private followLink(brain: SubgoalBrain, pursuit: Pursuit, index: number, action: string, outcome: Outcome): void {
    const { overlay } = this;
    const [step] = pursuit.stacks[index].steps;
    const { links, children, id } = step.use.action;
    const link = overlay.within(brain, step, () =>
      links.find((each) => each.to.id === action && (!each.if || overlay.holds(each.if))),
    );
    const reaction = link?.[outcome] ?? "Continue";
    const reason = `its link to ${action} ${outcome === "cancelled" ? "was cancelled" : outcome}`;
    this.world.events.emit(linkEvent, brain.entity, { task: id, to: action, outcome, reaction });
    if (reaction === "Complete") this.complete(brain, pursuit, index);
    else if (reaction === "Fail") this.fail(brain, pursuit, index, reason, false);
    else if (reaction === "Replan") this.invalidate(brain, pursuit, children.length > 0 ? index + 1 : index, reason);
  }

  private barSeconds({ goal }: Pursuit): number {
    return goal.priority === Priority.Mission ? MISSION_BAR_SECONDS : BAR_SECONDS;
  }

  private bar(brain: SubgoalBrain, { use, target }: Step, seconds: number): void {
    brain.bar(false, use.action.id, subjectOf(target), seconds);
  }

  private emitStackEvent(
    type: EventDefinition,
    brain: SubgoalBrain,
    pursuit: Pursuit,
    index: number,
    detail: Record<string, string | number | null>,
  ): void {
    const { events } = this.world;
    const actions = (): string => pursuit.stacks[index].steps.map(({ use }) => use.action.id).join(", ");
    const told = events.hears(type)
      ? { goal: pursuit.goal.id, owner: pursuit.ownerName(index), actions: actions(), ...detail }
      : undefined;
    events.emit(type, brain.entity, told);
  }
}
