import {
  type Guest,
  Journal,
  type Npc,
  type Status,
  type StopReason,
  TaskRunner,
  taskFailedEvent,
} from "@populace/behavior";
import type { Account } from "@populace/content";
import type { Entity, Handle, Loading, Saving, World } from "@populace/core";
import type { Decomposition } from "./decomposition.js";
import { type Compound, Domain } from "./domain.js";
import { DEFAULT_MOST_TASKS, DEFAULT_PLAN_COOLDOWN } from "./htn-component.js";
import { Outlines } from "./outline.js";
import { CONDITION_FAILED, type Plan } from "./plan.js";
import { labelOf, type PlanProgress, progressOf } from "./progress.js";
import { planCodec, searchCodec } from "./stored-brains.js";
import { explainBrain } from "./why.js";

export const HTN_GUEST = "htn";

interface Queue {
  enqueueGuest(entity: Entity): void;
}

export interface StoredCompoundGuest {
  readonly compound: string;
  readonly repeat: boolean;
  readonly nextPlanAt: number;
  readonly adoptedAt: number;
  readonly updatedAt: number;
  readonly servedAt: number;
  readonly queued: boolean;
  readonly failure?: string;
  readonly plan?: unknown;
  readonly search?: unknown;
}

/** A compound that another brain's task runs. Its searches wait in the planner's queue with everyone else's. */
export class CompoundGuest implements Guest {
  readonly brain = HTN_GUEST;
  plan: Plan | undefined;
  search: Decomposition | undefined;
  nextPlanAt = 0;
  adoptedAt = 0;
  updatedAt = 0;
  servedAt = 0;
  queued = false;
  /** Why a search found nothing for it to run. Its next update fails with this. */
  failure: string | undefined;

  private readonly owner: Handle;

  constructor(
    private readonly world: World,
    private readonly queue: Queue,
    entity: Entity,
    public compound: Compound,
    private readonly repeat: boolean,
  ) {
    this.owner = world.handle(entity);
  }

  static load(stored: StoredCompoundGuest, loading: Loading, entity: Entity, queue: Queue): CompoundGuest {
    const { compound: id, repeat, plan, search, ...rest } = stored;
    const compound = loading.world.use(Domain).need(id);
    const guest = Object.assign(new CompoundGuest(loading.world, queue, entity, compound, repeat), rest);
    if (plan) guest.plan = planCodec(() => compound).load(plan as never, loading, entity);
    if (search) guest.search = searchCodec.load(search as never, loading, entity);
    return guest;
  }

  save(saving: Saving): StoredCompoundGuest {
    const { compound, repeat, nextPlanAt, adoptedAt, updatedAt, servedAt, queued, failure, plan, search } = this;
    const entity = this.world.resolve(this.owner);
    return {
      compound: compound.id,
      repeat,
      nextPlanAt,
      adoptedAt,
      updatedAt,
      servedAt,
      queued,
      failure,
      plan: plan && planCodec(() => compound).save(plan, saving, entity),
      search: search && searchCodec.save(search, saving, entity),
    };
  }

  update(npc: Npc): Status {
    const { world, plan } = this;
    const { eid } = npc;
    if (this.failure !== undefined) return npc.fail(this.failure);
    if (plan) {
      npc.dt = (world.tick - this.updatedAt) * world.dt;
      this.updatedAt = world.tick;
      const status = plan.update(world.use(TaskRunner));
      if (plan.stopped) return "running";
      if (status !== "running" && this.conclude(npc, plan, status)) return status;
    }
    // The planner's turn in this tick may be past, so it asks a tick ahead.
    if (!this.queued && world.tick + 1 >= this.nextPlanAt) {
      this.queued = true;
      this.queue.enqueueGuest(eid);
    }
    return "running";
  }

  stop(npc: Npc, reason: StopReason): void {
    this.dropSearch(npc);
    if (this.plan && reason !== "finished" && reason !== "failed")
      this.world.use(Journal).note(npc.eid, "dropped", this.plan.outline.label, reason);
    this.stopPlan(reason);
  }

  /** With its NPC in focus, at its own level. */
  stopPlan(reason: StopReason): void {
    const { plan } = this;
    this.plan = undefined;
    this.world.touch(this.world.resolve(this.owner));
    plan?.stop(this.world.use(TaskRunner), reason);
  }

  label(): string {
    return labelOf(this.compound, this.task());
  }

  task(): string | undefined {
    return this.plan?.running?.name;
  }

  why(): Account {
    const entity = this.world.resolve(this.owner);
    const { compound: root, plan, adoptedAt, nextPlanAt, queued } = this;
    const mind = { root, plan, adoptedAt, nextPlanAt, queued, constantlyReplan: true, mostTasks: DEFAULT_MOST_TASKS };
    const { lines, data } = explainBrain(this.world, entity, mind, undefined);
    return { lines, data: { ...this.report(), ...data } };
  }

  report(): PlanProgress {
    return progressOf(this.compound, this.plan, this.task(), this.search !== undefined);
  }

  rebind(): boolean {
    const compound = this.world.use(Domain).get(this.compound.id);
    if (compound?.fingerprint() !== this.compound.fingerprint()) return false;
    this.compound = compound;
    this.plan?.rebind(this.world.use(Outlines).along(compound, this.plan.outline.record));
    return true;
  }

  /** Returns whether the guest is over with this plan. */
  private conclude(npc: Npc, plan: Plan, status: Status): boolean {
    const { world } = this;
    const { eid, failure: reason } = npc;
    const journal = world.use(Journal);
    const isDone = status === "done";
    if (isDone) journal.note(eid, "finished", plan.outline.label);
    else world.events.emit(taskFailedEvent, eid, { task: plan.culprit?.name ?? null, reason });
    if (isDone ? !this.repeat : reason !== CONDITION_FAILED) {
      if (!isDone) journal.note(eid, "failed", plan.culprit?.name ?? plan.outline.label, reason);
      return true;
    }
    if (!isDone) journal.note(eid, "dropped", plan.outline.label, reason);
    // As for a root, a plan that was over in a moment sits out the cooldown.
    const rested = this.adoptedAt + world.ticks(DEFAULT_PLAN_COOLDOWN);
    this.nextPlanAt = Math.min(this.nextPlanAt, Math.max(world.tick + 1, rested));
    // A search that was out to beat this plan would take "nothing better" for "no plan".
    this.dropSearch(npc);
    this.stopPlan(isDone ? "finished" : "interrupted");
    return false;
  }

  private dropSearch(npc: Npc): void {
    if (this.search?.ticket) npc.cancelPath(this.search.ticket);
    this.search = undefined;
  }
}
