import {
  Blackboards,
  makeReady,
  perform,
  type Status,
  type StopReason,
  stepsToStop,
  type Task,
  TaskRunner,
  withFinished,
} from "@populace/behavior";
import { Store } from "@populace/core";
import { type Mind, Run, type Step } from "./mind.js";
import { Overlay } from "./overlay.js";

const SPARE_SECONDS = 5;

/** Carries out the tasks of a mind's running action, for the NPC in focus. Every task that it starts is stopped once. */
export class Execution extends Store {
  /** The task that last failed. Why is in `npc.failure`. */
  culprit: Task | undefined;
  private readonly runner = this.writes(TaskRunner);
  private readonly overlay = this.reads(Overlay);
  private readonly blackboards = this.reads(Blackboards);

  /** The step's bindings stay on the blackboard until it stops. */
  start(mind: Mind, { id, use: { action }, bindings }: Step, seconds: number): Run {
    const { world } = this;
    const { blackboard, eid } = this.runner.npc;
    const shadowed = bindings.map(({ key }) => ({ key, value: this.blackboards.read(eid, key) }));
    for (const { key, value } of bindings) blackboard.set(key, value);
    const deadline = world.tick + world.ticks(action.timeout ?? 2 * seconds + SPARE_SECONDS);
    mind.run = new Run(id, action, shadowed, deadline, world.tick - 1);
    return mind.run;
  }

  /** Runs tasks until one has more to do, or the action ends. It must then be stopped. */
  update(mind: Mind, run: Run): Status {
    const { runner, world, overlay } = this;
    const { npc } = runner;
    const { tasks, done, repeat } = run.action;
    npc.dt = (world.tick - run.updatedAt) * world.dt;
    run.updatedAt = world.tick;
    this.culprit = tasks[run.index]?.task;
    if (done && overlay.holds(done)) return "done";
    if (world.tick > run.deadline) return npc.fail("timedOut");
    if (run.background.length > 0 && !this.keepUp(run)) return "failed";
    while (mind.run === run && run.index < tasks.length) {
      const { when, task } = tasks[run.index];
      this.culprit = task;
      const status = run.isStarted
        ? runner.update(task)
        : when && !overlay.holds(when)
          ? "done"
          : this.begin(mind, run, task);
      if (status !== "done" || mind.run !== run) return status;
      const isOwedStop = run.isStarted;
      run.isStarted = false;
      run.index++;
      if (isOwedStop) runner.stop(task, "finished");
    }
    if (!repeat) return "done";
    this.stopTasks(run, "finished");
    run.index = 0;
    return "running";
  }

  stop(mind: Mind, reason: StopReason): void {
    const { run } = mind;
    if (!run) return;
    const { runner } = this;
    mind.run = undefined;
    this.stopTasks(run, reason);
    if (reason === "finished" || reason === "failed") for (const task of run.action.lastTasks) perform(runner, task);
    for (const { key, value } of run.shadowed) runner.npc.blackboard.set(key, value);
    this.world.touch(runner.npc.eid);
  }

  private begin(mind: Mind, run: Run, task: Task): Status {
    const { runner } = this;
    const readiness = makeReady(runner, task, run.ticket);
    run.ticket = readiness === "running" ? runner.npc.ticket : undefined;
    if (readiness !== "done") return readiness;
    if (task.background) run.background = [...run.background, run.index];
    else run.isStarted = true;
    if (runner.start(task) === "failed") return "failed";
    return task.background || mind.run !== run ? "done" : runner.update(task);
  }

  /** Returns false if one in the background has failed. */
  private keepUp(run: Run): boolean {
    for (const index of run.background) {
      if (index < 0 || !run.background.includes(index)) continue;
      const { task } = run.action.tasks[index];
      const status = this.runner.update(task);
      if (status === "done") run.background = withFinished(run.background, index);
      if (status !== "failed") continue;
      this.culprit = task;
      return false;
    }
    return true;
  }

  private stopTasks(run: Run, reason: StopReason): void {
    const { runner } = this;
    const started = stepsToStop(run.isStarted ? run.index : undefined, run.background);
    if (run.ticket) runner.npc.cancelPath(run.ticket);
    run.isStarted = false;
    run.background = [];
    run.ticket = undefined;
    for (const index of started) runner.stop(run.action.tasks[index].task, reason);
  }
}
