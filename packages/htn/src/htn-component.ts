import { Blackboards, Flags, Guests, Journal, type StopReason, TaskRunner } from "@populace/behavior";
import { Component, type Entity } from "@populace/core";
import type { Decomposition } from "./decomposition.js";
import type { Compound } from "./domain.js";
import type { Plan } from "./plan.js";
import { planCodec, rootCodec, searchCodec } from "./stored-brains.js";

export const DEFAULT_PLAN_COOLDOWN = 0.45;
/** Far above any real domain: it only ends a search whose backtracking has blown up. */
export const DEFAULT_MOST_TASKS = 100_000;
/** NPCs spawned together start to think in groups of this many a tick, so that their replans stay spread out. */
const STARTERS_PER_TICK = 128;

/** An HTN brain. Add the component and call `setRoot`, and the NPC thinks; remove it, and its tasks are stopped. */
export class HTNComponent extends Component {
  readonly savedAs = "htn";
  readonly root: (Compound | undefined)[] = this.objects("root", rootCodec);
  readonly enabled: Uint8Array = this.bytes("enabled");
  /** 0 to plan only when there is no plan. */
  readonly constantlyReplan: Uint8Array = this.bytes("constantlyReplan");
  readonly planCooldown: Float64Array = this.floats("planCooldown");
  readonly mostTasks: Float64Array = this.floats("mostTasks");

  readonly nextPlanAt: Int32Array = this.integers("nextPlanAt");
  readonly adoptedAt: Int32Array = this.integers("adoptedAt");
  readonly updatedAt: Int32Array = this.integers("updatedAt");
  /** 1 once it has said that it can find no plan, until it finds one. */
  readonly planless: Uint8Array = this.bytes("planless");
  /** 1 from being halted until it next may think. */
  readonly halted: Uint8Array = this.bytes("halted");
  /** Its plan needs no update before this tick, unless its move ends. */
  readonly restsUntil: Float64Array = this.floats("restsUntil");
  /** 1 while it is in the planner's queue. */
  readonly queued: Uint8Array = this.bytes("queued");
  /** The tick of its last turn in that queue. */
  readonly servedAt: Int32Array = this.integers("servedAt");
  readonly plan: (Plan | undefined)[] = this.objects(
    "plan",
    planCodec((entity) => this.root[entity] as Compound),
  );
  /** A search that has not finished. The running plan carries on meanwhile. */
  readonly search: (Decomposition | undefined)[] = this.objects("search", searchCodec);

  private readonly blackboards = this.writes(Blackboards);
  private readonly runner = this.writes(TaskRunner);
  private readonly flags = this.writes(Flags);
  private readonly guests = this.writes(Guests);
  private readonly journal = this.writes(Journal);

  setRoot(entity: Entity, root: Compound): void {
    this.add(entity);
    this.halt(entity);
    this.root[entity] = root;
    this.blackboards.legacy[entity] = +root.legacy;
  }

  /** Stops the running plan, if any. */
  stopPlan(entity: Entity, reason: StopReason): void {
    const plan = this.plan[entity];
    if (!plan) return;
    const { npc } = this.runner;
    // This may be called from within another NPC's operator.
    const inFocus = npc.eid;
    this.plan[entity] = undefined;
    this.restsUntil[entity] = 0;
    this.world.touch(entity);
    npc.focus(entity);
    if (this.guests.has[entity]) this.stopAsHost(entity, plan, reason);
    else plan.stop(this.runner, reason);
    npc.focus(inFocus);
  }

  /** Stops the plan and any search. When the NPC can next think, it starts afresh. */
  halt(entity: Entity, reason = "interrupted"): void {
    const ticket = this.search[entity]?.ticket;
    if (ticket) this.runner.npc.cancelPath(ticket);
    if (this.plan[entity] || this.search[entity]) this.nextPlanAt[entity] = 0;
    this.search[entity] = undefined;
    this.halted[entity] = 1;
    this.planless[entity] = 0;
    this.flags.halted(entity);
    const plan = this.plan[entity];
    if (plan) this.journal.note(entity, "dropped", plan.outline.label, reason);
    this.stopPlan(entity, "interrupted");
  }

  protected override added(entity: Entity): void {
    const { world } = this;
    this.blackboards.add(entity);
    this.enabled[entity] = 1;
    this.constantlyReplan[entity] = 1;
    this.planCooldown[entity] = DEFAULT_PLAN_COOLDOWN;
    this.mostTasks[entity] = DEFAULT_MOST_TASKS;
    const group = Math.floor(world.serial[entity] / STARTERS_PER_TICK);
    this.nextPlanAt[entity] = world.tick + 1 + (group % world.ticks(DEFAULT_PLAN_COOLDOWN));
  }

  protected override removed(entity: Entity): void {
    this.halt(entity);
  }

  private stopAsHost(entity: Entity, plan: Plan, reason: StopReason): void {
    this.guests.within(entity, undefined, () => plan.stop(this.runner, reason));
  }
}
