import type { BatchCodec } from "@populace/behavior";
import {
  Blackboards,
  BrainKind,
  Brains,
  Flags,
  Journal,
  NEVER,
  type Npc,
  type Status,
  type StopReason,
  TaskRunner,
  taskFailedEvent,
} from "@populace/behavior";
import type { Account, Reference } from "@populace/content";
import type { Entity } from "@populace/core";
import { type Compound, Domain } from "./domain.js";
import { explainBrain, type PlanProgress, progressOf } from "./explaining/why.js";
import { DEFAULT_MAX_TASKS, HtnBrain } from "./htn-brain.js";
import { Outlines } from "./outline.js";
import { CONDITION_FAILED, type Plan } from "./plan.js";
import { Planner } from "./planner.js";
import type { RootTask } from "./prototypes.js";
import { brainCodec } from "./stored-brains.js";

/** NPCs spawned together start to think in groups of this many a tick, so that their replans stay spread out. */
const STARTERS_PER_TICK = 128;

type RootFields = { rootTask: RootTask; planCooldown: number; constantlyReplan: boolean; enabled: boolean };
type Fields = RootFields | { task: Reference<unknown>; repeat: boolean };

/** The HTN kind of brain, and the component of the NPCs whose root brain it is. `brainOf` gives their state. */
export class HTNComponent extends BrainKind<HtnBrain, Fields> {
  readonly savedAs = "htn";

  private readonly brains = this.writes(Brains);
  private readonly planner = this.writes(Planner);
  private readonly runner = this.writes(TaskRunner);
  private readonly blackboards = this.writes(Blackboards);
  private readonly flags = this.writes(Flags);
  private readonly journal = this.writes(Journal);
  private readonly domain = this.reads(Domain);
  private readonly outlines = this.reads(Outlines);

  readonly codec: BatchCodec<HtnBrain> = brainCodec(this, this.planner);

  /** An NPC's root brain, if that is an HTN brain. */
  brainOf(entity: Entity): HtnBrain | undefined {
    const brain = this.brains.root[entity];
    return brain instanceof HtnBrain ? brain : undefined;
  }

  /** Gives an NPC an HTN brain with the default settings, in place of any brain that it has. */
  setRoot(entity: Entity, root: Compound): void {
    this.brains.setRoot(entity, () => this.startRoot(entity, root));
  }

  start({ eid: entity }: Npc, fields: Fields): HtnBrain {
    if ("rootTask" in fields)
      return this.configure(this.startRoot(entity, this.domain.need(fields.rootTask.task.id)), fields);
    const child = new HtnBrain(this, entity, this.domain.need(fields.task.id));
    child.repeat = fields.repeat;
    this.planner.planAt(child, 0);
    return child;
  }

  override refit(brain: HtnBrain, fields: RootFields, before: RootFields): void {
    const { id } = fields.rootTask.task;
    // Otherwise a root that `addnpc` gave it stays.
    if (id !== before.rootTask.task.id) this.bind(brain, this.domain.need(id));
    this.configure(brain, fields);
  }

  override beforeUpdates(entities: Int32Array): void {
    this.planner.enqueueDue(entities);
    this.planner.run(this.instances);
  }

  update(brain: HtnBrain, npc: Npc): Status {
    const { plan } = brain;
    // The planner wakes it when a search ends.
    brain.restsUntil = NEVER;
    brain.restsWhileMoving = false;
    if (!plan) return brain.parent && brain.failure !== undefined ? npc.fail(brain.failure) : "running";
    const status = plan.update(this.runner);
    if (plan.stopped) return "running";
    if (status !== "running") return this.endPlan(brain, plan, status === "done", npc);
    brain.restsUntil = plan.restsUntil;
    brain.restsWhileMoving = true;
    if (npc.countdown !== undefined && plan.hasOnlyForeground) this.brains.countDown(brain, npc.countdown);
    return status;
  }

  stop(brain: HtnBrain, reason: StopReason, cause: string): void {
    const { plan, search } = brain;
    if (search?.ticket) this.runner.npc.cancelPath(search.ticket);
    if (plan || search) this.planner.planAt(brain, 0);
    if (plan) this.journal.note(brain.entity, "dropped", plan.outline.label, cause === "reloaded" ? cause : reason);
    brain.search = undefined;
    brain.failure = undefined;
    brain.stopPlan(this.runner, reason);
  }

  override release({ entity, parent }: HtnBrain): void {
    if (!parent) this.blackboards.defaults[entity] = undefined;
  }

  rebind(brain: HtnBrain): boolean {
    const root = this.domain.get(brain.root.id);
    if (!root) return false;
    if (root.fingerprint() !== brain.root.fingerprint()) this.brains.stop(brain, "interrupted", "reloaded");
    brain.plan?.rebind(this.outlines.along(root, brain.plan.outline.record));
    this.planner.planAt(brain, this.planner.nextPlanOf(brain));
    this.bind(brain, root);
    return true;
  }

  override restored(): void {
    for (const entity of this.members()) this.blackboards.defaults[entity] = this.brainOf(entity)?.root.defaults;
  }

  explain(brain: HtnBrain, hindrance: string | undefined): Account {
    return explainBrain(this.world, brain, hindrance);
  }

  override describe(brain: HtnBrain): PlanProgress {
    return progressOf(this.world, brain, this.brains.mayThink(brain.entity));
  }

  override label(brain: HtnBrain): string {
    return `compound ${brain.root.id} > ${this.task(brain) ?? "planning"}`;
  }

  task({ plan }: HtnBrain): string | undefined {
    return plan?.running?.name;
  }

  private startRoot(entity: Entity, root: Compound): HtnBrain {
    const { tick, serial } = this.world;
    const brain = new HtnBrain(this, entity, root);
    this.blackboards.add(entity);
    this.bind(brain, root);
    this.planner.planAt(brain, tick + 1 + (Math.floor(serial[entity] / STARTERS_PER_TICK) % brain.cooldown));
    return brain;
  }

  /** The compound of an NPC's root brain supplies the defaults of its blackboard. */
  private bind(brain: HtnBrain, root: Compound): void {
    brain.root = root;
    if (!brain.parent) this.blackboards.defaults[brain.entity] = root.defaults;
  }

  private configure(brain: HtnBrain, { rootTask, planCooldown, constantlyReplan, enabled }: RootFields): HtnBrain {
    brain.cooldown = this.world.ticks(planCooldown);
    brain.constantlyReplan = constantlyReplan;
    brain.mostTasks = rootTask.maximumTasks ?? DEFAULT_MAX_TASKS;
    this.brains.disabled[brain.entity] = +!enabled;
    return brain;
  }

  /** A root plans again whatever the outcome. A child does if a held condition failed, or if it is done and repeats. */
  private endPlan(brain: HtnBrain, { outline, culprit }: Plan, isDone: boolean, npc: Npc): Status {
    const { flags, world } = this;
    const { eid: entity, failure: reason } = npc;
    const hasFailed = !isDone && reason !== CONDITION_FAILED;
    if (isDone) {
      flags.succeeded(brain, outline);
      this.journal.note(entity, "finished", outline.label);
    } else {
      world.events.emit(taskFailedEvent, entity, { task: culprit?.name ?? null, reason });
      if (!hasFailed) flags.abandoned(brain, outline, reason);
      else if (culprit) flags.failed(brain, outline, culprit, reason);
    }
    // A plan that took a while is followed by the next at once. One that ended in a moment waits out the cooldown.
    const cooledDownAt = Math.max(world.tick + 1, brain.adoptedAt + brain.cooldown);
    this.planner.planAt(brain, Math.min(this.planner.nextPlanOf(brain), cooledDownAt));
    brain.stopPlan(this.runner, isDone ? "finished" : hasFailed ? "failed" : "interrupted");
    if (!brain.parent) return "running";
    return hasFailed ? npc.fail(reason) : isDone && !brain.repeat ? "done" : "running";
  }
}
