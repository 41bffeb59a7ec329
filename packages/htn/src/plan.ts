import type { Condition, Status, StopReason, Task, TaskRunner, Value } from "@populace/behavior";
import type { Key } from "@populace/content";
import type { Decomposition } from "./decomposition.js";
import type { Outline } from "./outline.js";

export const CONDITION_FAILED = "conditionFailed";
export const EFFECT_ENTRIES = 3;
const FIRST_SERVICE_SECONDS = 0.25;
const NO_CONDITIONS: readonly Condition[] = [];

export function effectsOf({ effects: log, effectEnds }: Decomposition): (Value | undefined)[] {
  const effects = new Array<Value | undefined>(EFFECT_ENTRIES * log.length);
  for (let effect = 0, step = 0; effect < log.length; effect++) {
    while (effectEnds[step] <= effect) step++;
    effects[EFFECT_ENTRIES * effect] = step;
    effects[EFFECT_ENTRIES * effect + 1] = log.keys[effect];
    effects[EFFECT_ENTRIES * effect + 2] = log.values[effect];
  }
  return effects;
}

/** A plan being carried out. Each task that it starts, it stops exactly once. */
export class Plan {
  /** The number of the task in the foreground, and that task once it has started. */
  step = 0;
  running: Task | undefined;
  /** The background tasks, which are stopped when the plan ends. The first `busy` are still being updated. */
  background: Task[] | undefined;
  busy = 0;
  /** Seconds until the foreground task's services run. */
  serviceIn = 0;
  /** After an update: the seconds for which it needs no other, unless the NPC's move ends. */
  rest = 0;
  /** The task that failed, or whose held condition did. */
  culprit: Task | undefined;
  stopped = false;

  /** The effects before this have been applied. */
  nextEffect = 0;

  constructor(
    public outline: Outline,
    /** Three entries for each effect, in order: its task's number, its key and its value. */
    readonly effects: readonly (Value | undefined)[],
  ) {}

  /** Runs tasks until one has more to do or the plan ends. A plan that ends must then be stopped. */
  update(runner: TaskRunner): Status {
    this.rest = this.outline.held ? 0 : Infinity;
    if (this.busy > 0 && !this.updateBackground(runner)) return "failed";
    while (!this.stopped && this.step < this.outline.tasks.length) {
      const task = this.running ?? this.outline.tasks[this.step];
      const status = this.running ? this.updateTask(runner, task) : this.begin(runner, task);
      if (status === "running") return status;
      if (status !== "done") {
        this.culprit = task;
        return "failed";
      }
      const finished = this.running;
      this.running = undefined;
      this.step++;
      if (finished) runner.stop(finished, "finished");
    }
    return "done";
  }

  stop(runner: TaskRunner, reason: StopReason): void {
    const { running, background } = this;
    this.stopped = true;
    this.running = undefined;
    this.background = undefined;
    this.busy = 0;
    if (running) runner.stop(running, reason);
    for (const task of background?.reverse() ?? []) runner.stop(task, reason);
  }

  /** Moves over to the same tasks as compiled from reloaded content. */
  rebind(outline: Outline): void {
    const reloaded = (task: Task): Task => outline.tasks[this.outline.tasks.indexOf(task)];
    this.running &&= reloaded(this.running);
    this.background &&= this.background.map(reloaded);
    this.outline = outline;
  }

  private begin(runner: TaskRunner, task: Task): Status {
    const { effects } = this;
    // The time since the last update belongs to the task before this one.
    runner.npc.dt = Math.min(runner.npc.dt, runner.npc.world.dt);
    for (
      ;
      this.nextEffect < effects.length && effects[this.nextEffect] === this.step;
      this.nextEffect += EFFECT_ENTRIES
    ) {
      if (task.applyEffectsOnStartup)
        runner.npc.blackboard.set(effects[this.nextEffect + 1] as Key, effects[this.nextEffect + 2]);
    }
    if (task.background) {
      this.background ??= [];
      this.background.splice(this.busy++, 0, task);
      this.rest = 0;
    } else {
      this.running = task;
      // Planning has just chosen the targets that a service would, so the first run can wait.
      this.serviceIn = FIRST_SERVICE_SECONDS;
    }
    if (runner.start(task) === "failed") return "failed";
    return this.running ? this.updateTask(runner, task) : "done";
  }

  private updateTask(runner: TaskRunner, task: Task): Status {
    if (!runner.allHold(this.outline.held?.[this.step] ?? NO_CONDITIONS)) return runner.npc.fail(CONDITION_FAILED);
    const status = runner.update(task);
    if (status !== "running" || this.stopped) return status;
    this.rest = Math.min(this.rest, runner.npc.rest);
    if (task.services.length > 0) {
      this.serviceIn -= runner.npc.dt;
      this.rest = Math.min(this.rest, this.serviceIn);
      if (this.serviceIn <= 0) this.serviceIn = runner.serve(task);
    }
    return status;
  }

  private updateBackground(runner: TaskRunner): boolean {
    for (let index = this.busy - 1; index >= 0 && this.background; index--) {
      const task = this.background[index];
      const status = runner.update(task);
      if (status === "done" && this.background) {
        this.background.splice(index, 1);
        this.background.splice(--this.busy, 0, task);
      } else if (status !== "running") {
        this.culprit = task;
        return false;
      } else {
        this.rest = Math.min(this.rest, runner.npc.rest);
      }
    }
    return true;
  }
}
