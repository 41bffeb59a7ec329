import { Npc, subjectOf } from "@populace/behavior";
import { Store, type World } from "@populace/core";
import { type Goal, Priority } from "./action-table.js";
import { Context } from "./context.js";
import { goalEvent } from "./events.js";
import { type Mind, Pursuit } from "./mind.js";
import { Overlay } from "./overlay.js";
import { RequestQueue } from "./request-queue.js";

/** Whether a beat of that period, staggered by the NPC's serial, has come since the mind last thought. */
export function hasBeatCome(world: World, mind: Mind, serial: number, seconds: number): boolean {
  const period = Math.max(1, world.ticks(seconds));
  return Math.floor((world.tick + serial) / period) !== Math.floor((mind.thoughtAt + serial) / period);
}

/** Notices what the NPC in focus needs, and asks the planner for it. */
export class GoalFactory extends Store {
  private readonly npc = this.reads(Npc);
  private readonly overlay = this.reads(Overlay);
  private readonly context = this.writes(Context);
  private readonly queue = this.writes(RequestQueue);

  /** A guest has its errand, and of its role's goals only the required. */
  assess(mind: Mind): void {
    const { world, context } = this;
    const { errand, role } = mind;
    const serial = world.serial[this.npc.eid];
    const isIdle = mind.pursuits.length === 0;
    context.mind = mind;
    context.enter(undefined, world);
    for (const goal of role.goals) {
      if (errand && goal.priority !== Priority.Required) continue;
      if (goal.every === 0 || isIdle || hasBeatCome(world, mind, serial, goal.every)) this.consider(mind, goal, true);
    }
    if (errand && !errand.outcome) this.consider(mind, errand.goal, false);
  }

  private consider(mind: Mind, goal: Goal, needsCause: boolean): void {
    const { npc, world } = this;
    const target = goal.on === undefined ? undefined : npc.blackboard.target(goal.on);
    const subject = subjectOf(target);
    for (const held of mind.pursuits) if (held.goal === goal && subjectOf(held.target) === subject) return;
    if (mind.isBarred(true, goal.id, subject, world.tick)) return;
    if (
      needsCause &&
      ((goal.on !== undefined && target === undefined) || (goal.when && !this.overlay.holds(goal.when)))
    )
      return;
    const pursuit = new Pursuit(goal, target);
    const above = mind.pursuits.filter((other) => other.goal.priority < goal.priority).length;
    mind.pursuits = mind.pursuits.toSpliced(above, 0, pursuit);
    world.events.emit(goalEvent, npc.eid, { goal: goal.id, state: "requested", reason: null });
    this.queue.ask(mind, pursuit, "Goal");
  }
}
