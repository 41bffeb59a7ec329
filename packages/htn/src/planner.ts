import { Flags, Guests, Journal, Problems, type Task, TaskRunner } from "@populace/behavior";
import { type Entity, type Handle, type Loading, type Store, serialOf, WorkBudget, type World } from "@populace/core";
import { CompoundGuest, HTN_GUEST, type StoredCompoundGuest } from "./compound-guest.js";
import { Decomposition, MOST_DEPTH, Outcome } from "./decomposition.js";
import type { Compound } from "./domain.js";
import { DEFAULT_MOST_TASKS, DEFAULT_PLAN_COOLDOWN, HTNComponent } from "./htn-component.js";
import { Outlines } from "./outline.js";
import { effectsOf, Plan } from "./plan.js";

/** Tasks decomposed each second. It grows with the number of brains, so that a larger world does not wait longer. */
const BASE_WORK_PER_SECOND = 300_000;
const WORK_PER_BRAIN_SECOND = 40;
/** One search's turn. A longer search goes to the back of the queue, and so holds up no one else. */
const SLICE = 500;
const MOST_SPARE = 4096;
const RECURSION_HINT = "give it an earlier branch that does not recurse, with a precondition that comes true";

/** What is wrong with a search that was given up, or undefined for any other outcome. */
export function faultOf(
  outcome: Outcome,
  { choices, at, work }: Decomposition,
): { compound: Compound; message: string } | undefined {
  if (outcome !== Outcome.TooDeep && outcome !== Outcome.TooLong) return undefined;
  const { compound } = choices[at];
  const message =
    outcome === Outcome.TooDeep
      ? `endless recursion: planning was still in "${compound.id}" at ${MOST_DEPTH} compounds deep`
      : `planning gave up in "${compound.id}" after ${work} tasks, which may be endless recursion`;
  return { compound, message };
}

interface StoredPlanner {
  readonly credit: number;
  readonly waiting: readonly number[];
}

function isSameAct(a: Task | undefined, b: Task): boolean {
  return a?.operator === b.operator && JSON.stringify(a.written) === JSON.stringify(b.written);
}

/** The queue of NPCs that want a plan. They are served in order, within a budget of work for each tick. */
export class Planner implements Store {
  readonly savedAs = "htnQueue";
  /** Totals so far, and the longest that any NPC has waited for a search to end, in ticks. */
  readonly totals = { searches: 0, adopted: 0, work: 0, longestWait: 0 };

  private readonly brains: HTNComponent;
  private readonly runner: TaskRunner;
  private readonly outlines: Outlines;
  private readonly flags: Flags;
  private readonly guests: Guests;
  private readonly budget = new WorkBudget();
  /** The negative of a handle stands for one of that NPC's guests. */
  private waiting: Handle[] = [];
  private readonly spare: Decomposition[] = [];

  constructor(private readonly world: World) {
    this.brains = world.use(HTNComponent);
    this.runner = world.use(TaskRunner);
    this.outlines = world.use(Outlines);
    this.flags = world.use(Flags);
    this.guests = world.use(Guests);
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

  save(): StoredPlanner {
    const waiting = this.waiting.map((entry) => (entry < 0 ? -serialOf(-entry as Handle) : serialOf(entry)));
    return { credit: this.budget.credit, waiting };
  }

  restore({ credit, waiting }: StoredPlanner, loading: Loading): void {
    this.budget.credit = credit;
    this.waiting = waiting.map((id) => (id < 0 ? (-loading.handle(-id) as Handle) : loading.handle(id)));
  }

  /** Gives a search its turn, and returns whether it has ended. */
  private serve(entity: Entity): boolean {
    const { brains, runner, totals, world } = this;
    let search = brains.search[entity];
    if (search?.ticket && !search.ticket.result) return false;
    const before = search?.work ?? 0;
    if (!search) {
      search = this.spare.pop() ?? new Decomposition();
      search.begin(brains.root[entity] as Compound, brains.mostTasks[entity]);
    }
    runner.npc.focus(entity);
    const outcome = search.advance(runner, brains.plan[entity]?.outline.toBeat, before + SLICE);
    this.budget.spend(search.work - before);
    totals.work += search.work - before;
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
      "plan",
      entity,
      world.events.hears("plan")
        ? { root: brains.root[entity]?.id ?? null, traversal: plan.outline.record.join() }
        : undefined,
    );
  }

  /** The same for the outermost of the NPC's guests that waits. The one that asked may have ended since. */
  private serveGuest(entity: Entity): boolean {
    const { runner, totals, world } = this;
    const guest = this.guests
      .of(entity)
      .find(
        (each): each is CompoundGuest => each instanceof CompoundGuest && each.queued && each.servedAt < world.tick,
      );
    if (!guest) return true;
    guest.servedAt = world.tick;
    if (guest.search?.ticket && !guest.search.ticket.result) return false;
    const before = guest.search?.work ?? 0;
    const search = guest.search ?? this.spare.pop() ?? new Decomposition();
    if (!guest.search) search.begin(guest.compound, DEFAULT_MOST_TASKS);
    const toBeat = guest.plan?.outline.toBeat;
    const outcome = this.guests.within(entity, guest, () => search.advance(runner, toBeat, before + SLICE));
    this.budget.spend(search.work - before);
    totals.work += search.work - before;
    guest.search = outcome === Outcome.Unfinished ? search : undefined;
    if (outcome === Outcome.Unfinished) return false;

    totals.searches++;
    guest.queued = false;
    guest.nextPlanAt = world.tick + Math.max(1, world.ticks(DEFAULT_PLAN_COOLDOWN));
    if (outcome === Outcome.Found) {
      this.adoptForGuest(entity, guest, new Plan(this.outlines.of(search), effectsOf(search)));
    } else {
      const reason = this.tellOfFault(entity, outcome, search, !guest.plan);
      if (!guest.plan) guest.failure = reason;
    }
    if (this.spare.length < MOST_SPARE) this.spare.push(search);
    return true;
  }

  private adoptForGuest(entity: Entity, guest: CompoundGuest, plan: Plan): void {
    const { world } = this;
    const journal = world.use(Journal);
    if (guest.plan) journal.note(entity, "dropped", guest.plan.outline.label, "betterPlan");
    this.guests.within(entity, guest, () => guest.stopPlan("betterPlan"));
    if (!this.guests.of(entity).includes(guest)) return;
    journal.note(entity, "adopted", plan.outline.label);
    guest.plan = plan;
    guest.adoptedAt = world.tick;
    guest.updatedAt = world.tick - 1;
    this.totals.adopted++;
    world.events.emit("plan", entity, { root: guest.compound.id, traversal: plan.outline.record.join() });
  }

  private reportFault(entity: Entity, outcome: Outcome, search: Decomposition): void {
    const { plan, planless } = this.brains;
    const isNews = !plan[entity] && !planless[entity];
    if (isNews) {
      planless[entity] = 1;
      this.flags.foundNothing(entity, search.choices[0].compound.id);
    }
    this.tellOfFault(entity, outcome, search, isNews);
  }

  /** Returns the reason. That there is merely no plan is told only if it is news. */
  private tellOfFault(entity: Entity, outcome: Outcome, search: Decomposition, isNews: boolean): string {
    const { world } = this;
    const fault = faultOf(outcome, search);
    if (!fault) {
      if (!isNews) return "noPlan";
      const message = `no branch of "${search.choices[0].compound.id}" can be planned`;
      world.events.emit("planFailed", entity, { reason: "noPlan", message });
      return "noPlan";
    }
    const { compound, message } = fault;
    const reason = outcome === Outcome.TooDeep ? "recursion" : "tooLong";
    world.events.emit("planFailed", entity, { reason, message });
    world.use(Problems).report({ severity: "error", at: compound.at, message, hint: RECURSION_HINT });
    return reason;
  }
}
