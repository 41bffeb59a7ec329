import {
  Brains,
  Flags,
  knowsOfEnemy,
  NEVER,
  Problems,
  planFailedEvent,
  type Task,
  TaskRunner,
} from "@populace/behavior";
import { type Entity, type Loading, Store, WorkBudget } from "@populace/core";
import { Decomposition, faultOf, Outcome } from "./decomposition.js";
import { planEvent } from "./events.js";
import { HtnBrain } from "./htn-brain.js";
import { Outlines } from "./outline.js";
import { Plan } from "./plan.js";
import { Rivals } from "./rivals.js";

/** Tasks decomposed each second. It grows with the number of brains, so that a larger world does not wait longer. */
const BASE_WORK_PER_SECOND = 300_000;
const WORK_PER_BRAIN_SECOND = 40;
/** One search's turn. A longer search goes to the back of the queue, and so holds up no one else. */
const SLICE = 500;
const MAX_SPARE = 4096;
const RECURSION_HINT = "give it an earlier branch that does not recurse, with a precondition that comes true";

interface StoredPlanner {
  readonly credit: number;
  /** Each brain as its NPC's public id and its depth. */
  readonly waiting: readonly (readonly [number, number])[];
}

function isSameTask(a: Task | undefined, b: Task): boolean {
  return a?.operator === b.operator && JSON.stringify(a.written) === JSON.stringify(b.written);
}

/** A child brain always searches. */
function rivalsOfRoot({ parent, plan }: HtnBrain): Rivals {
  return parent || !plan ? Rivals.Any : plan.outline.rivals;
}

/** The queue of HTN brains that want a plan. They are served in order, within a budget of work for each tick. */
export class Planner extends Store {
  override readonly savedAs = "htnQueue";
  /** Totals so far, and the longest that any brain has waited for a search to end, in ticks. */
  readonly totals = { searches: 0, adopted: 0, work: 0, longestWait: 0 };

  private readonly brains = this.writes(Brains);
  private readonly runner = this.writes(TaskRunner);
  private readonly flags = this.writes(Flags);
  private readonly problems = this.writes(Problems);
  private readonly outlines = this.reads(Outlines);
  private readonly budget = new WorkBudget();
  private waiting: HtnBrain[] = [];
  private readonly spare: Decomposition[] = [];
  /** By entity: none of its brains wants a search before this tick. It saves fetching them, and zero is always safe. */
  private readonly dueAt = new Int32Array(this.world.capacity + 1);
  /**
   * By entity: copies of its root's cooldown and its plan's `Rivals`, so that a search can be skipped without fetching
   * the root. While the second is not `Any`, the tick of the root's next search is `dueAt`, and not its own field.
   */
  private readonly cooldowns = new Int32Array(this.dueAt.length);
  private readonly rivals = new Uint8Array(this.dueAt.length);

  get depth(): number {
    return this.waiting.length;
  }

  /** The tick of a brain's next search. */
  nextPlanOf({ entity, nextPlanAt }: HtnBrain): number {
    return this.rivals[entity] === Rivals.Any ? nextPlanAt : this.dueAt[entity];
  }

  /** Sets that tick. Call it too when the brain's plan stops, or changes. */
  planAt(brain: HtnBrain, tick: number): void {
    this.dropCopies(brain.entity);
    brain.nextPlanAt = tick | 0;
    this.dueAt[brain.entity] = Math.min(this.dueAt[brain.entity], tick);
  }

  /** Queues those of these NPCs' brains whose next search is due, unless it could find nothing better. */
  enqueueDue(entities: Int32Array): void {
    const { dueAt, rivals, cooldowns, brains } = this;
    const { tick } = this.world;
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      if (tick < dueAt[entity] || !brains.mayThink(entity)) continue;
      if (rivals[entity] === Rivals.Any) this.enqueueStack(entity);
      else if (this.isUnrivalled(entity, rivals[entity])) dueAt[entity] = tick + cooldowns[entity];
      else this.enqueue(brains.root[entity] as HtnBrain);
    }
  }

  enqueue(brain: HtnBrain): void {
    this.dropCopies(brain.entity);
    brain.queued = true;
    brain.nextPlanAt = this.world.tick;
    this.waiting.push(brain);
  }

  run(brainCount: number): void {
    const { brains, budget, waiting } = this;
    budget.refill((BASE_WORK_PER_SECOND + WORK_PER_BRAIN_SECOND * brainCount) * this.world.dt);
    const unfinished: HtnBrain[] = [];
    let next = 0;
    for (; next < waiting.length && budget.credit > 0; next++) {
      const brain = waiting[next];
      if (brain.hasEnded) continue;
      if (brains.mayThink(brain.entity) && !this.serve(brain)) unfinished.push(brain);
      else {
        brain.queued = false;
        this.planAt(brain, brain.nextPlanAt);
        this.keepCopies(brain);
      }
    }
    this.waiting = next === waiting.length ? unfinished : waiting.slice(next).concat(unfinished);
  }

  override save(): StoredPlanner {
    const { serial } = this.world;
    const live = this.waiting.filter(({ hasEnded }) => !hasEnded);
    return { credit: this.budget.credit, waiting: live.map(({ entity, depth }) => [serial[entity], depth]) };
  }

  override restore({ credit, waiting }: StoredPlanner, loading: Loading): void {
    this.budget.credit = credit;
    this.waiting = waiting.map(([id, depth]) => {
      const brain = this.brains.stackOf(loading.entity(id))[depth];
      if (!(brain instanceof HtnBrain)) throw new RangeError(`the entity ${id} has no HTN brain at depth ${depth}`);
      brain.queued = true;
      return brain;
    });
  }

  private enqueueStack(entity: Entity): void {
    const { tick } = this.world;
    const root = this.brains.root[entity];
    let soonest = NEVER;
    for (let brain = root; brain; brain = brain.child) {
      if (!(brain instanceof HtnBrain) || brain.queued || (!brain.constantlyReplan && brain.plan)) continue;
      if (tick >= brain.nextPlanAt && this.isUnrivalled(entity, rivalsOfRoot(brain)))
        brain.nextPlanAt = tick + Math.max(1, brain.cooldown);
      if (tick >= brain.nextPlanAt) this.enqueue(brain);
      else soonest = Math.min(soonest, brain.nextPlanAt);
    }
    this.dueAt[entity] = soonest;
    if (root instanceof HtnBrain) this.keepCopies(root);
  }

  private isUnrivalled(entity: Entity, rivals: Rivals): boolean {
    return rivals === Rivals.None || (rivals === Rivals.NeedEnemy && !knowsOfEnemy(this.runner.npc.focus(entity)));
  }

  private keepCopies(brain: HtnBrain): void {
    const rivals = rivalsOfRoot(brain);
    if (rivals === Rivals.Any || brain.child || brain.queued || !brain.constantlyReplan) return;
    this.rivals[brain.entity] = rivals;
    this.cooldowns[brain.entity] = Math.max(1, brain.cooldown);
    this.dueAt[brain.entity] = brain.nextPlanAt;
  }

  private dropCopies(entity: Entity): void {
    if (this.rivals[entity] === Rivals.Any) return;
    this.rivals[entity] = Rivals.Any;
    (this.brains.root[entity] as HtnBrain).nextPlanAt = this.dueAt[entity];
  }

  /** Gives a brain's search one slice, and returns whether the search has ended. */
  private serve(brain: HtnBrain): boolean {
    const { totals, world } = this;
    const search = brain.search ?? this.spare.pop() ?? new Decomposition();
    // Beginning a search is charged as work too.
    const before = brain.search ? search.work : 0;
    if (!brain.search) search.begin(brain.root, brain.mostTasks);
    if (search.ticket && !search.ticket.result) return false;
    this.brains.focus(brain);
    const outcome = search.advance(this.runner, brain.plan?.outline.toBeat, before + SLICE);
    this.budget.spend(search.work - before);
    totals.work += search.work - before;
    brain.search = outcome === Outcome.Unfinished ? search : undefined;
    if (outcome === Outcome.Unfinished) return false;

    totals.searches++;
    totals.longestWait = Math.max(totals.longestWait, world.tick - (brain.nextPlanAt || world.tick));
    brain.nextPlanAt = world.tick + Math.max(1, brain.cooldown);
    if (outcome === Outcome.Found) this.adopt(brain, search);
    else if (outcome !== Outcome.NoBetter) this.reportFailure(brain, outcome, search);
    if (this.spare.length < MAX_SPARE) this.spare.push(search);
    return true;
  }

  private adopt(brain: HtnBrain, search: Decomposition): void {
    const { events, tick } = this.world;
    const outline = this.outlines.of(search);
    // A better plan that only takes over the running task, as in "go on waiting", is no change of mind.
    if (brain.plan && !isSameTask(brain.plan.running, outline.tasks[0]))
      this.flags.abandoned(brain, brain.plan.outline, "betterPlan");
    brain.stopPlan(this.runner, "betterPlan");
    if (brain.hasEnded) return;
    this.flags.adopted(brain, outline);
    this.brains.wake(brain);
    brain.plan = (brain.sparePlan ?? new Plan(outline)).take(outline, search);
    brain.failure = undefined;
    brain.adoptedAt = tick;
    brain.updatedAt = tick - 1;
    this.totals.adopted++;
    const detail = events.hears(planEvent) ? { root: brain.root.id, traversal: outline.record.join() } : undefined;
    events.emit(planEvent, brain.entity, detail);
  }

  /** A search that was given up is reported each time. Finding no plan is reported once, until there is one again. */
  private reportFailure(brain: HtnBrain, outcome: Outcome, search: Decomposition): void {
    const fault = faultOf(outcome, search);
    const isNew = !brain.plan && brain.failure === undefined;
    if (!fault && !isNew) return;
    const { reason = "noPlan", message = `no branch of "${brain.root.id}" can be planned` } = fault ?? {};
    if (isNew) {
      brain.failure = reason;
      this.brains.wake(brain);
      this.flags.foundNoPlan(brain, brain.root.id);
    }
    this.world.events.emit(planFailedEvent, brain.entity, { reason, message });
    if (fault) this.problems.report({ severity: "error", at: fault.at, message, hint: RECURSION_HINT });
  }
}
