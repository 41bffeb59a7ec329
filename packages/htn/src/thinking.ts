import { Status, TaskRunner } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import { HTNComponent } from "./htn-component.js";
import { CONDITION_FAILED, type Plan } from "./plan.js";
import { Planner } from "./planner.js";

/** Each brain's tick: ask for a plan when one is due, and carry out the one it has. */
export class Thinking {
  private readonly brains: HTNComponent;
  private readonly planner: Planner;
  private readonly runner: TaskRunner;

  constructor(private readonly world: World) {
    this.brains = world.use(HTNComponent);
    this.planner = world.use(Planner);
    this.runner = world.use(TaskRunner);
  }

  /** Not when it is down, switched off, or under an order. */
  readonly mayThink = (entity: Entity): boolean => {
    const { vitals, steering } = this.runner.npc;
    return this.brains.enabled[entity] === 1 && vitals.canAct(entity) && steering.ordered[entity] === 0;
  };

  plan(): void {
    const { brains } = this;
    const { tick } = this.world;
    const members = brains.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (!this.mayThink(entity)) {
        brains.halt(entity);
      } else if (tick >= brains.nextPlanAt[entity] && !brains.queued[entity] && brains.root[entity]) {
        if (brains.constantlyReplan[entity] || !brains.plan[entity]) this.planner.enqueue(entity);
      }
    }
    this.planner.run(this.mayThink);
  }

  act(): void {
    const { brains, runner, world } = this;
    const members = brains.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const plan = brains.plan[entity];
      if (!plan) continue;
      runner.npc.focus(entity).dt = (world.tick - brains.updatedAt[entity]) * world.dt;
      brains.updatedAt[entity] = world.tick;
      const status = plan.update(runner);
      if (status !== Status.Running && !plan.stopped) this.conclude(entity, plan, status);
    }
  }

  private conclude(entity: Entity, plan: Plan, status: Status): void {
    const { brains, world } = this;
    const reason = this.runner.npc.failure;
    if (status === Status.Failed) world.events.emit("taskFailed", entity, { task: plan.culprit?.name ?? null, reason });
    // A plan that took a while is followed by the next at once; one that was over in a moment sits out the cooldown.
    const rested = brains.adoptedAt[entity] + world.ticks(brains.planCooldown[entity]);
    brains.nextPlanAt[entity] = Math.min(brains.nextPlanAt[entity], Math.max(world.tick + 1, rested));
    brains.stopPlan(
      entity,
      status === Status.Done ? "finished" : reason === CONDITION_FAILED ? "interrupted" : "failed",
    );
  }
}
