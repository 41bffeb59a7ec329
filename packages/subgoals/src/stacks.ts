import { Journal, subjectOf } from "@populace/behavior";
import { type Entity, type EventDefinition, Store } from "@populace/core";
import { Claims } from "@populace/tactics";
import { Priority } from "./action-table.js";
import { goalEvent, linkEvent, stackEndedEvent, stackEvent } from "./events.js";
import { Experience } from "./experience.js";
import { chosenOf, type Errand, type Mind, namesOf, type Pursuit, type Stack, type Step } from "./mind.js";
import { Overlay } from "./overlay.js";
import { RequestQueue } from "./request-queue.js";
import type { Branch } from "./search.js";

const MOST_FAILURES = 3;
/** Seconds for which a failed action is not tried on its target, on a mission and otherwise. */
const MISSION_BAR_SECONDS = 10;
const BAR_SECONDS = 3;
/** The same for a goal that could not be planned. */
const MISSION_RETRY_SECONDS = 2;
const RETRY_SECONDS = 0.5;
/** And for a step that was over as it began, which would else be planned again in every tick. */
const IDLE_BAR_SECONDS = 1;

/** How a stack ended. Only `failed` counts against anything. */
export type Ending = "completed" | "failed" | "stale" | "outbid" | "cancelled";
type Outcome = "succeeded" | "failed" | "cancelled";

/** All that changes a mind's stacks. None of it touches the body: the running action is stopped when its mind next looks. */
export class Stacks extends Store {
  private readonly claims = this.writes(Claims);
  private readonly queue = this.writes(RequestQueue);
  private readonly experience = this.writes(Experience);
  private readonly journal = this.writes(Journal);
  private readonly overlay = this.reads(Overlay);
  /** Outcomes that linked steps are yet to hear. It is empty again by the end of each change. */
  private readonly notices: { listener: number; action: string; outcome: Outcome }[] = [];
  private isDelivering = false;

  /** Lays a result of planning on the pursuit. */
  accept(mind: Mind, pursuit: Pursuit, { steps, profit }: Branch): void {
    const owner = pursuit.top;
    const stack = { steps, profit, bornAt: this.world.tick };
    const { id } = chosenOf(stack).use.action;
    if (owner) {
      owner.repeats = owner.lastChoice === id ? owner.repeats + 1 : 1;
      owner.lastChoice = id;
    }
    pursuit.stacks.push(stack);
    this.admit(mind, pursuit, steps);
    this.announce(stackEvent, mind, pursuit, pursuit.stacks.length - 1, { profit });
    this.journal.note(this.entityOf(mind), "planned", id);
  }

  /** Puts a step that has been planned again, with its resolvers, where it stood. */
  splice(mind: Mind, pursuit: Pursuit, { steps }: Branch): void {
    const stack = pursuit.stacks[pursuit.stacks.length - 1];
    const [old, ...rest] = stack.steps;
    this.release(mind, old);
    stack.steps = [...steps, ...rest];
    this.admit(mind, pursuit, steps);
    steps[steps.length - 1].listeners = old.listeners;
    this.announce(stackEvent, mind, pursuit, pursuit.stacks.length - 1, { profit: stack.profit });
  }

  /** The top step of that stack has succeeded. Whatever it had planned is cancelled. */
  complete(mind: Mind, pursuit: Pursuit, index: number): void {
    this.drop(mind, pursuit, index + 1, "cancelled", "its owner has succeeded");
    const stack = pursuit.stacks[index];
    const [step] = stack.steps;
    this.experience.learn(this.entityOf(mind), step.use.action.id, true);
    const isSubgoal = step.use.action.children.length > 0;
    if (isSubgoal ? step.runs === 0 && step.use.action.thrifty : step.startedAt === this.world.tick)
      this.bar(mind, step, isSubgoal ? this.barSeconds(pursuit) : IDLE_BAR_SECONDS);
    this.notify(step, "succeeded");
    if (stack.steps.length > 1) {
      this.release(mind, step);
      stack.steps = stack.steps.slice(1);
    } else {
      this.drop(mind, pursuit, index, "completed", null);
      const owner = pursuit.top;
      if (owner) Object.assign(owner, { runs: owner.runs + 1, failures: 0 });
      else this.end(mind, pursuit, "achieved", null);
    }
    this.deliver(mind);
  }

  /** The top step of that stack has failed, and so has the stack. One that is not `toBlame` is neither barred nor marked down. */
  fail(mind: Mind, pursuit: Pursuit, index: number, reason: string, toBlame = true): void {
    this.drop(mind, pursuit, index + 1, "cancelled", "its owner has failed");
    const [step] = pursuit.stacks[index].steps;
    if (toBlame) {
      this.experience.learn(this.entityOf(mind), step.use.action.id, false);
      this.bar(mind, step, this.barSeconds(pursuit));
    }
    this.notify(step, "failed");
    this.drop(mind, pursuit, index, "failed", reason);
    const owner = pursuit.top;
    if (!owner) this.end(mind, pursuit, "failed", reason);
    else if (++owner.failures >= MOST_FAILURES)
      this.fail(mind, pursuit, index - 1, "three of its stacks in a row have failed");
    this.deliver(mind);
  }

  /** The stack no longer makes sense, through no fault of its own. Its owner plans again, for a while without `culprit`. */
  spoil(mind: Mind, pursuit: Pursuit, index: number, reason: string, culprit?: Step): void {
    if (culprit) this.bar(mind, culprit, BAR_SECONDS);
    this.drop(mind, pursuit, index, "stale", reason);
    if (index === 0) this.end(mind, pursuit, "cancelled", reason);
    this.deliver(mind);
  }

  replace(mind: Mind, pursuit: Pursuit, index: number, better: Branch): void {
    this.drop(mind, pursuit, index, "outbid", better.steps[better.steps.length - 1].use.action.id);
    this.accept(mind, pursuit, better);
    this.deliver(mind);
  }

  /** For a goal that could not be planned. Steps that are linked to its candidates hear that they failed. */
  discard(mind: Mind, pursuit: Pursuit, reason: string): void {
    const { world } = this;
    const { goal, target } = pursuit;
    const seconds = goal.priority === Priority.Mission ? MISSION_RETRY_SECONDS : RETRY_SECONDS;
    mind.bar(
      { isGoal: true, id: goal.id, subject: subjectOf(target), until: world.tick + world.ticks(seconds) },
      world.tick,
    );
    for (const action of new Set(goal.candidates.map((use) => use.action.id)))
      for (const listener of this.listenersTo(mind, pursuit, action))
        this.notices.push({ listener, action, outcome: "failed" });
    this.end(mind, pursuit, "discarded", reason);
    this.deliver(mind);
  }

  cancel(mind: Mind, pursuit: Pursuit, reason: string): void {
    this.drop(mind, pursuit, 0, "cancelled", reason);
    this.end(mind, pursuit, "cancelled", reason);
    this.deliver(mind);
  }

  claim(entity: Entity, { use, target }: Step): void {
    if (use.claims && subjectOf(target) !== 0) this.claims.take(entity, subjectOf(target));
  }

  private release(mind: Mind, { use, target }: Step): void {
    if (use.claims && subjectOf(target) !== 0) this.claims.release(this.entityOf(mind), subjectOf(target));
  }

  private admit(mind: Mind, pursuit: Pursuit, steps: readonly Step[]): void {
    for (const step of steps) {
      step.id = ++mind.lastId;
      if (mind.pursuits.length > 1) step.listeners = this.listenersTo(mind, pursuit, step.use.action.id);
      this.claim(this.entityOf(mind), step);
    }
    const { leading } = mind;
    for (const { top } of mind.pursuits) if (top && top !== leading?.top) top.wasCovered = true;
    mind.isWoken = true;
  }

  /** The steps that have begun, under this pursuit, and have a link to the action. */
  private listenersTo(mind: Mind, pursuit: Pursuit, action: string): number[] {
    const listeners: number[] = [];
    for (const { stacks } of mind.pursuits.slice(mind.pursuits.indexOf(pursuit) + 1)) {
      for (const { steps } of stacks)
        if (steps[0].startedAt && steps[0].use.action.links.some(({ to }) => to.id === action))
          listeners.push(steps[0].id);
    }
    return listeners;
  }

  /** Ends the stacks from that one up. */
  private drop(mind: Mind, pursuit: Pursuit, from: number, ending: Ending, reason: string | null): void {
    this.queue.withdraw(pursuit);
    mind.isWoken = true;
    for (let index = pursuit.stacks.length - 1; index >= from; index--) {
      const stack = pursuit.stacks[index];
      const own = index === from ? ending : "cancelled";
      const why = index === from ? reason : "its owner's stack has ended";
      this.announce(stackEndedEvent, mind, pursuit, index, { outcome: own, reason: why });
      if (index === from && ending !== "completed")
        this.journal.note(this.entityOf(mind), ending, chosenOf(stack).use.action.id, reason);
      for (const step of stack.steps) {
        this.release(mind, step);
        this.notify(step, "cancelled");
      }
      pursuit.stacks.pop();
    }
  }

  private end(mind: Mind, pursuit: Pursuit, state: Errand["outcome"] | "cancelled", reason: string | null): void {
    const { id } = pursuit.goal;
    const entity = this.entityOf(mind);
    this.queue.withdraw(pursuit);
    mind.pursuits = mind.pursuits.filter((other) => other !== pursuit);
    mind.isWoken = true;
    if (mind.errand?.goal === pursuit.goal && state !== "cancelled") mind.errand.outcome = state;
    if (state === "discarded" || state === "achieved") this.journal.note(entity, state, id, reason);
    this.world.events.emit(goalEvent, entity, { goal: id, state: state ?? null, reason });
  }

  private notify(step: Step, outcome: Outcome): void {
    for (const listener of step.listeners) this.notices.push({ listener, action: step.use.action.id, outcome });
    if (step.listeners.length > 0) step.listeners = [];
  }

  private deliver(mind: Mind): void {
    if (this.isDelivering || this.notices.length === 0) return;
    this.isDelivering = true;
    for (const { listener, action, outcome } of this.notices) {
      for (const pursuit of mind.pursuits) {
        const index = pursuit.stacks.findIndex(({ steps }) => steps[0].id === listener);
        if (index >= 0) this.react(mind, pursuit, index, action, outcome);
      }
    }
    this.notices.length = 0;
    this.isDelivering = false;
  }

  private react(mind: Mind, pursuit: Pursuit, index: number, action: string, outcome: Outcome): void {
    const { overlay } = this;
    const [step] = pursuit.stacks[index].steps;
    const { links, children, id } = step.use.action;
    const link = overlay.within(mind, step, () =>
      links.find((each) => each.to.id === action && (!each.if || overlay.holds(each.if))),
    );
    const reaction = link?.[outcome] ?? "Continue";
    const reason = `its link to ${action} ${outcome === "cancelled" ? "was cancelled" : outcome}`;
    this.world.events.emit(linkEvent, this.entityOf(mind), { task: id, to: action, outcome, reaction });
    if (reaction === "Complete") this.complete(mind, pursuit, index);
    else if (reaction === "Fail") this.fail(mind, pursuit, index, reason, false);
    else if (reaction === "Replan") this.spoil(mind, pursuit, children.length > 0 ? index + 1 : index, reason);
  }

  private barSeconds({ goal }: Pursuit): number {
    return goal.priority === Priority.Mission ? MISSION_BAR_SECONDS : BAR_SECONDS;
  }

  private bar(mind: Mind, { use, target }: Step, seconds: number): void {
    const { world } = this;
    mind.bar(
      { isGoal: false, id: use.action.id, subject: subjectOf(target), until: world.tick + world.ticks(seconds) },
      world.tick,
    );
  }

  private announce(
    type: EventDefinition,
    mind: Mind,
    pursuit: Pursuit,
    index: number,
    detail: Record<string, string | number | null>,
  ): void {
    const { events } = this.world;
    const told = events.hears(type)
      ? { goal: pursuit.goal.id, owner: ownerName(pursuit, index), actions: namesOf(pursuit.stacks[index]), ...detail }
      : undefined;
    events.emit(type, this.entityOf(mind), told);
  }

  private entityOf({ owner }: Mind): Entity {
    return this.world.resolve(owner);
  }
}

export function ownerName({ goal, stacks }: Pursuit, index: number): string {
  return index === 0 ? goal.id : (stacks[index - 1] as Stack).steps[0].use.action.id;
}
