import { Flags, Guests, Journal, type Task, TaskRunner } from "@populace/behavior";
import { type Entity, type Handle, type Loading, Store, serialOf, WorkBudget, type World } from "@populace/core";
import { CompoundGuest, HTN_GUEST, type StoredCompoundGuest } from "./compound-guest.js";
import { Decomposition, Outcome } from "./decomposition.js";
import type { Compound } from "./domain.js";
import { planEvent } from "./events.js";
import { tellOfFault } from "./faults.js";
import { DEFAULT_MOST_TASKS, DEFAULT_PLAN_COOLDOWN, HTNComponent } from "./htn-component.js";
import { Outlines } from "./outline.js";
import { effectsOf, Plan } from "./plan.js";

/** Tasks decomposed each second. It grows with the number of brains, so that a larger world does not wait longer. */
const BASE_WORK_PER_SECOND = 300_000;
const WORK_PER_BRAIN_SECOND = 40;
/** One search's turn. A longer search goes to the back of the queue, and so holds up no one else. */
const SLICE = 500;
const MOST_SPARE = 4096;

interface StoredPlanner {
  readonly credit: number;
  readonly waiting: readonly number[];
}

function awaitsPath({ ticket }: Decomposition): boolean {
  return ticket !== undefined && !ticket.result;
}

function isSameAct(a: Task | undefined, b: Task): boolean {
  return a?.operator === b.operator && JSON.stringify(a.written) === JSON.stringify(b.written);
}

/** The queue of NPCs that want a plan. They are served in order, within a budget of work for each tick. */
export class Planner extends Store {
  override readonly savedAs = "htnQueue";
  /** Totals so far, and the longest that any NPC has waited for a search to end, in ticks. */
  readonly totals = { searches: 0, adopted: 0, work: 0, longestWait: 0 };

  private readonly brains = this.writes(HTNComponent);
  private readonly runner = this.reads(TaskRunner);
  private readonly outlines = this.reads(Outlines);
  private readonly flags = this.writes(Flags);
  private readonly guests = this.writes(Guests);
  private readonly journal = this.writes(Journal);
  private readonly budget = new WorkBudget();
  /** The negative of a handle stands for one of that NPC's guests. */
  private waiting: Handle[] = [];
  private readonly spare: Decomposition[] = [];

  constructor(world: World) {
    super(world);
    this.guests.register(HTN_GUEST, (stored: StoredCompoundGuest, loading, entity) =>
      CompoundGuest.load(stored, loading, entity, this),
    );
  }

  get depth(): number {
    return this.waiting.length;
  }

  enqueue(entity: Entity): void {
    this.brains.queued[entity] = 1;
    this.brains.nextPlanAt[entity] = this.world.tick;
    this.waiting.push(this.world.handle(entity));
  }

  enqueueGuest(entity: Entity): void {
    this.waiting.push(-this.world.handle(entity) as Handle);
  }

  /** `mayThink` says whether an NPC still may, which can have changed since it was queued. */
  run(mayThink: (entity: Entity) => boolean): void {
    const { brains, budget, waiting, world } = this;
    budget.refill((BASE_WORK_PER_SECOND + WORK_PER_BRAIN_SECOND * (brains.count + this.guests.count)) * world.dt);
    const unfinished: Handle[] = [];
    let next = 0;
    for (; next < waiting.length && budget.credit > 0; next++) {
      if (waiting[next] < 0) {
        if (!this.serveGuest(world.resolve(-waiting[next] as Handle))) unfinished.push(waiting[next]);
        continue;
      }
      const entity = world.resolve(waiting[next]);
      // A brain that was removed and added again is in the queue twice, and is served once.
      if (!brains.queued[entity] || brains.servedAt[entity] === world.tick) continue;
      brains.servedAt[entity] = world.tick;
      if (!mayThink(entity) || this.serve(entity)) brains.queued[entity] = 0;
      else unfinished.push(waiting[next]);
    }
    this.waiting = next === waiting.length ? unfinished : waiting.slice(next).concat(unfinished);
  }

  override save(): StoredPlanner {
    const waiting = this.waiting.map((entry) => (entry < 0 ? -serialOf(-entry as Handle) : serialOf(entry)));
    return { credit: this.budget.credit, waiting };
  }

  override restore({ credit, waiting }: StoredPlanner, loading: Loading): void {
    this.budget.credit = credit;
    this.waiting = waiting.map((id) => (id < 0 ? (-loading.handle(-id) as Handle) : loading.handle(id)));
  }

  private newSearch(root: Compound, mostTasks: number): Decomposition {
    const search = this.spare.pop() ?? new Decomposition();
    search.begin(root, mostTasks);
    return search;
  }

  /** One slice of a search for the NPC in focus, charged to the budget. Beginning a new one was work too. */
  private advance(search: Decomposition, isNew: boolean, running: Plan | undefined): Outcome {
    const before = isNew ? 0 : search.work;
    const outcome = search.advance(this.runner, running?.outline.toBeat, before + SLICE);
    this.budget.spend(search.work - before);
    this.totals.work += search.work - before;
    return outcome;
  }

  /** Gives a search its turn, and returns whether it has ended. */
  private serve(entity: Entity): boolean {
    const { brains, totals, world } = this;
    const search = brains.search[entity] ?? this.newSearch(brains.root[entity] as Compound, brains.mostTasks[entity]);
    if (awaitsPath(search)) return false;
    this.runner.npc.focus(entity);
    const outcome = this.advance(search, !brains.search[entity], brains.plan[entity]);
    brains.search[entity] = outcome === Outcome.Unfinished ? search : undefined;
    if (outcome === Outcome.Unfinished) return false;

    totals.searches++;
    totals.longestWait = Math.max(totals.longestWait, world.tick - (brains.nextPlanAt[entity] || world.tick));
    brains.nextPlanAt[entity] = world.tick + Math.max(1, world.ticks(brains.planCooldown[entity]));
    if (outcome === Outcome.Found) this.adopt(entity, new Plan(this.outlines.of(search), effectsOf(search)));
    else this.reportFault(entity, outcome, search);
    if (this.spare.length < MOST_SPARE) this.spare.push(search);
    return true;
  }

  private adopt(entity: Entity, plan: Plan): void {
    const { brains, world } = this;
    const running = brains.plan[entity];
    // A better plan that only takes over the running task, as in "go on waiting", is no change of mind.
    if (running && !isSameAct(running.running, plan.outline.tasks[0]))
      this.flags.abandoned(entity, running.outline, "betterPlan");
    brains.stopPlan(entity, "betterPlan");
    if (!brains.has[entity]) return;
    this.flags.adopted(entity, plan.outline);
    brains.plan[entity] = plan;
    brains.planless[entity] = 0;
    brains.adoptedAt[entity] = world.tick;
    brains.updatedAt[entity] = world.tick - 1;
    this.totals.adopted++;
    world.events.emit(
      planEvent,
      entity,
      world.events.hears(planEvent)
        ? { root: brains.root[entity]?.id ?? null, traversal: plan.outline.record.join() }
        : undefined,
    );
  }

  /** The same for the outermost of the NPC's guests that waits. The one that asked may have ended since. */
  private serveGuest(entity: Entity): boolean {
    const { totals, world } = this;
    const guest = this.guests
      .of(entity)
      .find(
        (each): each is CompoundGuest => each instanceof CompoundGuest && each.queued && each.servedAt < world.tick,
      );
    if (!guest) return true;
    guest.servedAt = world.tick;
    const search = guest.search ?? this.newSearch(guest.compound, DEFAULT_MOST_TASKS);
    if (awaitsPath(search)) return false;
    const outcome = this.guests.within(entity, guest, () => this.advance(search, !guest.search, guest.plan));
    guest.search = outcome === Outcome.Unfinished ? search : undefined;
    if (outcome === Outcome.Unfinished) return false;

    totals.searches++;
    guest.queued = false;
    guest.nextPlanAt = world.tick + Math.max(1, world.ticks(DEFAULT_PLAN_COOLDOWN));
    if (outcome === Outcome.Found) {
      this.adoptForGuest(entity, guest, new Plan(this.outlines.of(search), effectsOf(search)));
    } else {
      const reason = tellOfFault(world, entity, outcome, search, !guest.plan);
      if (!guest.plan) guest.failure = reason;
    }
    if (this.spare.length < MOST_SPARE) this.spare.push(search);
    return true;
  }

  private adoptForGuest(entity: Entity, guest: CompoundGuest, plan: Plan): void {
    const { world } = this;
    if (guest.plan) this.journal.note(entity, "dropped", guest.plan.outline.label, "betterPlan");
    this.guests.within(entity, guest, () => guest.stopPlan("betterPlan"));
    if (!this.guests.of(entity).includes(guest)) return;
    this.journal.note(entity, "adopted", plan.outline.label);
    guest.plan = plan;
    guest.adoptedAt = world.tick;
    guest.updatedAt = world.tick - 1;
    this.totals.adopted++;
    world.events.emit(planEvent, entity, { root: guest.compound.id, traversal: plan.outline.record.join() });
  }

  private reportFault(entity: Entity, outcome: Outcome, search: Decomposition): void {
    const { plan, planless } = this.brains;
    const isNews = !plan[entity] && !planless[entity];
    if (isNews) {
      planless[entity] = 1;
      this.flags.foundNothing(entity, search.choices[0].compound.id);
    }
    tellOfFault(this.world, entity, outcome, search, isNews);
  }
}
