import {
  Blackboards,
  describeValue,
  Flags,
  Journal,
  type StopReason,
  type Task,
  TaskRunner,
  type Value,
} from "@populace/behavior";
import type { Key } from "@populace/content";
import { Component, type Digest, type Entity } from "@populace/core";
import type { Decomposition } from "./decomposition.js";
import type { Compound } from "./domain.js";
import { EFFECT_ENTRIES, type Plan } from "./plan.js";

export const DEFAULT_PLAN_COOLDOWN = 0.45;
/** Far above any real domain: it only ends a search whose backtracking has blown up. */
export const DEFAULT_MOST_TASKS = 100_000;
/** NPCs spawned together start to think in groups of this many a tick, so that their replans stay spread out. */
const STARTERS_PER_TICK = 128;

/** An HTN brain. Add the component and call `setRoot`, and the NPC thinks; remove it, and its tasks are stopped. */
export class HTNComponent extends Component {
  readonly root: (Compound | undefined)[] = this.objects();
  readonly enabled: Uint8Array = this.bytes();
  /** 0 to plan only when there is no plan. */
  readonly constantlyReplan: Uint8Array = this.bytes();
  readonly planCooldown: Float64Array = this.floats();
  readonly mostTasks: Float64Array = this.floats();

  readonly nextPlanAt: Int32Array = this.integers();
  readonly adoptedAt: Int32Array = this.integers();
  readonly updatedAt: Int32Array = this.integers();
  /** 1 once it has said that it can find no plan, until it finds one. */
  readonly planless: Uint8Array = this.bytes();
  /** 1 from being halted until it next may think. */
  readonly halted: Uint8Array = this.bytes();
  /** Its plan needs no update before this tick, unless its move ends. */
  readonly restsUntil: Float64Array = this.floats();
  /** 1 while it is in the planner's queue. */
  readonly queued: Uint8Array = this.bytes();
  /** The tick of its last turn in that queue. */
  readonly servedAt: Int32Array = this.integers();
  readonly plan: (Plan | undefined)[] = this.objects();
  /** A search that has not finished. The running plan carries on meanwhile. */
  readonly search: (Decomposition | undefined)[] = this.objects();

  private readonly blackboards = this.world.use(Blackboards);
  private readonly runner = this.world.use(TaskRunner);
  private readonly flags = this.world.use(Flags);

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
    const inFocus = npc.entity;
    this.plan[entity] = undefined;
    this.restsUntil[entity] = 0;
    this.world.touch(entity);
    npc.focus(entity);
    plan.stop(this.runner, reason);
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
    if (plan) this.world.use(Journal).note(entity, "dropped", plan.outline.label, reason);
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

  protected override digestMember(digest: Digest, entity: Entity): void {
    const plan = this.plan[entity];
    const search = this.search[entity];
    digest.text(this.root[entity]?.id ?? "");
    if (plan) {
      digest.numbers([...plan.outline.record, plan.step, plan.busy, plan.serviceIn]);
      const [keys, values] = [1, 2].map((entry) => plan.effects.filter((_, at) => at % EFFECT_ENTRIES === entry));
      this.digestSteps(digest, plan.outline.tasks, keys as Key[], values);
    }
    if (search) {
      const { choices, choiceCount, tasks, taskCount, effects } = search;
      digest.numbers([
        ...choices.slice(0, choiceCount).map(({ branch }) => branch),
        search.at,
        search.next,
        search.work,
      ]);
      this.digestSteps(digest, tasks.slice(0, taskCount), effects.keys.slice(0, effects.length), effects.values);
    }
  }

  private digestSteps(
    digest: Digest,
    tasks: readonly Task[],
    keys: readonly Key[],
    values: readonly (Value | undefined)[],
  ): void {
    const effects = keys.map((key, at) => {
      const value = values[at];
      return [this.blackboards.keys.name(key), value === undefined ? null : describeValue(value)];
    });
    digest.text(JSON.stringify([tasks.map(({ name }) => name), effects]));
  }
}
