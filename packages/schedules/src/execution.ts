import { Flag, Flags, makeReady, type Status, type Task, TaskRunner, withFinished } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import type { ScheduleBrains } from "./brains.js";
import type { Schedule } from "./schedule-table.js";

/** Carries out the tasks of the schedule of the NPC in focus. Every task that it starts is stopped once. */
export class Execution {
  /** The task that last failed. Why is in `npc.failure`. */
  culprit: Task | undefined;

  private readonly runner: TaskRunner;

  constructor(
    private readonly world: World,
    private readonly brains: ScheduleBrains,
  ) {
    this.runner = world.use(TaskRunner);
  }

  begin(entity: Entity, schedule: Schedule): void {
    const { brains } = this;
    brains.schedule[entity] = schedule;
    brains.failType[entity] = schedule.onFail;
    brains.jumpType[entity] = undefined;
    brains.step[entity] = 0;
    this.world.touch(entity);
    brains.taskBegan[entity] = this.world.tick;
  }

  /** Updates those that run in the background. Returns false if one has failed. */
  keepUp(entity: Entity, { tasks }: Schedule): boolean {
    const { brains } = this;
    for (const step of brains.background[entity] ?? []) {
      const status = step < 0 ? "running" : this.runner.update(tasks[step]);
      const background = brains.background[entity];
      if (status === "done" && background) brains.background[entity] = withFinished(background, step);
      if (status !== "failed") continue;
      this.culprit = tasks[step];
      return false;
    }
    return true;
  }

  /** Starts or runs the task that is due. When that is done, the next one is. */
  advance(entity: Entity, schedule: Schedule): Status {
    const { brains, runner, world } = this;
    const task = schedule.tasks[brains.step[entity]];
    const status = brains.started[entity] ? this.carryOn(entity, schedule, task) : this.start(entity, schedule, task);
    this.culprit = task;
    if (status !== "done" || brains.schedule[entity] !== schedule) return status;
    const isOwedStop = brains.started[entity] === 1;
    brains.started[entity] = 0;
    brains.step[entity]++;
    brains.taskBegan[entity] = world.tick;
    if (isOwedStop) runner.stop(task, "finished");
    return status;
  }

  private start(entity: Entity, schedule: Schedule, task: Task): Status {
    const { brains, runner, world } = this;
    const { npc } = runner;
    const { operator, fields } = task;
    const readiness = makeReady(runner, task, brains.ticket[entity]);
    brains.ticket[entity] = readiness === "running" ? npc.ticket : undefined;
    if (readiness !== "done") return readiness;
    if (task.background) brains.background[entity] = [...(brains.background[entity] ?? []), brains.step[entity]];
    else brains.started[entity] = 1;
    if (runner.start(task) === "failed") return "failed";
    if (task.background || brains.schedule[entity] !== schedule) return "done";
    const seconds = operator.isIndefinite?.(fields)
      ? Infinity
      : (operator.lasts?.(fields, npc) ?? 0) + schedule.timeout;
    brains.deadline[entity] = world.tick + world.ticks(seconds);
    return runner.update(task);
  }

  private carryOn(entity: Entity, schedule: Schedule, task: Task): Status {
    const { brains, runner, world } = this;
    const status = runner.update(task);
    if (status !== "running" || world.tick <= brains.deadline[entity]) return status;
    // The task has had its own brain removed, and the deadline with it.
    if (brains.schedule[entity] !== schedule) return status;
    const seconds = Math.round((world.tick - brains.taskBegan[entity]) * world.dt);
    world
      .use(Flags)
      .raise(
        entity,
        Flag.TimedOut,
        task.at,
        `gave up on ${task.name} in ${schedule.id}, which had not ended after ${seconds} s`,
      );
    return runner.npc.fail("timedOut");
  }
}
