import { Flags, Readiness, type Status, TaskRunner, taskFailedEvent } from "@populace/behavior";
import { Attention, Detail, type Entity, SpatialIndex, Store, type World } from "@populace/core";
import { HTNComponent } from "./htn-component.js";
import { CONDITION_FAILED, type Plan } from "./plan.js";
import { Planner } from "./planner.js";

/** Each brain's tick: ask for a plan when one is due, and carry out the one it has. */
export class Thinking extends Store {
  private readonly brains = this.writes(HTNComponent);
  private readonly planner = this.writes(Planner);
  private readonly runner = this.reads(TaskRunner);
  private readonly attention = this.reads(Attention);
  private readonly readiness = this.reads(Readiness);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly flags = this.writes(Flags);
  /** Those whose turn it is in this tick, in serial order. */
  private readonly thinkers: Int32Array;
  private thinkerCount = 0;

  constructor(world: World) {
    super(world);
    this.thinkers = new Int32Array(world.capacity + 1);
  }

  readonly mayThink = (entity: Entity): boolean => this.brains.enabled[entity] === 1 && this.readiness.mayThink(entity);

  plan(): void {
    const { brains, thinkers } = this;
    const { tick } = this.world;
    const { detail, slowTicks } = this.attention;
    // The dormant were halted as they fell asleep.
    const members = this.spatialIndex.awake();
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (brains.has[entity] === 0) continue;
      if (!this.mayThink(entity)) {
        if (brains.halted[entity] === 0) brains.halt(entity);
        continue;
      }
      brains.halted[entity] = 0;
      if (detail[entity] === Detail.Slow && !this.world.isDue(entity, slowTicks[entity])) continue;
      thinkers[count++] = entity;
      if (tick < brains.nextPlanAt[entity] || brains.queued[entity] || !brains.root[entity]) continue;
      if (brains.constantlyReplan[entity] || !brains.plan[entity]) this.planner.enqueue(entity);
    }
    this.thinkerCount = count;
    this.planner.run(this.mayThink);
  }

  act(): void {
    const { brains, runner, world, thinkers } = this;
    const { restsUntil, updatedAt } = brains;
    const { tick } = world;
    const { has: isMoving, startedAt } = runner.npc.steering;
    for (let i = 0; i < this.thinkerCount; i++) {
      const entity = thinkers[i];
      if (tick < restsUntil[entity] && isMoving[entity] && startedAt[entity] < updatedAt[entity]) continue;
      const plan = brains.plan[entity];
      if (!plan) continue;
      runner.npc.focus(entity).dt = (world.tick - brains.updatedAt[entity]) * world.dt;
      brains.updatedAt[entity] = world.tick;
      const status = plan.update(runner);
      restsUntil[entity] = status === "running" && !plan.stopped ? tick + plan.rest * world.tickRate : 0;
      if (status !== "running" && !plan.stopped) this.conclude(entity, plan, status);
    }
  }

  private conclude(entity: Entity, plan: Plan, status: Status): void {
    const { brains, world } = this;
    const reason = this.runner.npc.failure;
    if (status === "failed") world.events.emit(taskFailedEvent, entity, { task: plan.culprit?.name ?? null, reason });
    if (status === "done") this.flags.finished(entity, plan.outline);
    else if (reason === CONDITION_FAILED) this.flags.abandoned(entity, plan.outline, reason);
    else if (plan.culprit) this.flags.failed(entity, plan.outline, plan.culprit, reason);
    // A plan that took a while is followed by the next at once; one that was over in a moment sits out the cooldown.
    const rested = brains.adoptedAt[entity] + world.ticks(brains.planCooldown[entity]);
    brains.nextPlanAt[entity] = Math.min(brains.nextPlanAt[entity], Math.max(world.tick + 1, rested));
    brains.stopPlan(entity, status === "done" ? "finished" : reason === CONDITION_FAILED ? "interrupted" : "failed");
  }
}
