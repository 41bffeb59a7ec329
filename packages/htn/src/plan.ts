import {
  type Condition,
  NEVER,
  type Status,
  type StopReason,
  type Task,
  type TaskRunner,
  type Value,
} from "@populace/behavior";
import type { Key } from "@populace/content";
import type { Decomposition } from "./decomposition.js";
import type { Outline } from "./outline.js";

export const CONDITION_FAILED = "conditionFailed";
export const EFFECT_ENTRIES = 3;
const FIRST_SERVICE_SECONDS = 0.25;
const MOST_SHARED_LISTS = 8;
const NO_CONDITIONS: readonly Condition[] = [];

/** A plan being carried out. Each task that it starts, it stops exactly once. A brain uses one object for all its plans. */
export class Plan {
  /** The number of the task in the foreground, and that task once it has started. */
  step = 0;
  running: Task | undefined;
  /** The background tasks, which are stopped when the plan ends. The first `busy` are still being updated. */
  background: readonly Task[] | undefined;
  busy = 0;
  /** Seconds until the foreground task's services run. */
  serviceIn = 0;
  /** After an update: the tick before which it needs no other, unless the NPC's move ends; or 0. */
  restsUntil = 0;
  /** The task that failed, or whose held condition did. */
  culprit: Task | undefined;
  stopped = false;

  /** Three entries for each effect, in order: its task's number, its key and its value. */
  readonly effects: (Value | undefined)[] = [];
  /** The entries from the first of these up to the second are yet to be applied. The others hold no value. */
  nextEffect = 0;
  effectsEnd = 0;

  constructor(public outline: Outline) {}

  /** Whether an update does nothing but update the foreground task. */
  get hasOnlyForeground(): boolean {
    return this.busy === 0 && !this.outline.held && this.running?.services.length === 0;
  }

  /** Makes a new or stopped plan into the one that a search has found. */
  take(outline: Outline, { effects: log, effectEnds }: Decomposition): this {
    this.outline = outline;
    this.step = this.serviceIn = this.nextEffect = this.effectsEnd = 0;
    this.culprit = undefined;
    this.stopped = false;
    for (let effect = 0, step = 0; effect < log.length; effect++) {
      while (effectEnds[step] <= effect) step++;
      this.addEffect(step, log.keys[effect], log.values[effect]);
    }
    return this;
  }

  addEffect(step: number, key: Key, value: Value | undefined): void {
    this.effects[this.effectsEnd++] = step;
    this.effects[this.effectsEnd++] = key;
    this.effects[this.effectsEnd++] = value;
  }

  /** Runs tasks until one has more to do or the plan ends. A plan that ends must then be stopped. */
  update(runner: TaskRunner): Status {
    this.restsUntil = this.outline.held ? 0 : NEVER;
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
    while (this.nextEffect < this.effectsEnd) this.dropEffect();
    if (running) runner.stop(running, reason);
    if (background) for (let at = background.length - 1; at >= 0; at--) runner.stop(background[at], reason);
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
    while (this.nextEffect < this.effectsEnd && effects[this.nextEffect] === this.step) {
      if (task.applyEffectsOnStartup)
        runner.npc.blackboard.set(effects[this.nextEffect + 1] as Key, effects[this.nextEffect + 2]);
      this.dropEffect();
    }
    if (task.background) {
      this.setBackground((this.background ?? []).toSpliced(this.busy++, 0, task));
      this.restsUntil = 0;
    } else {
      this.running = task;
      // Planning has just chosen the targets that a service would, so the first run can wait.
      this.serviceIn = FIRST_SERVICE_SECONDS;
    }
    if (runner.start(task) === "failed") return "failed";
    return this.running ? this.updateTask(runner, task) : "done";
  }

  /** Plans with equal lists share one, which then stays in the processor's cache. */
  private setBackground(tasks: readonly Task[]): void {
    const { backgrounds } = this.outline;
    const known = backgrounds.find(
      (list) => list.length === tasks.length && list.every((task, at) => task === tasks[at]),
    );
    if (!known && backgrounds.length < MOST_SHARED_LISTS) backgrounds.push(tasks);
    this.background = known ?? tasks;
  }

  private restAtMost({ world }: TaskRunner, seconds: number): void {
    const until = seconds > 0 ? Math.ceil(world.tick + seconds * world.tickRate) : 0;
    if (until < this.restsUntil) this.restsUntil = until | 0;
  }

  /** The value may be a path, which must not be kept alive. */
  private dropEffect(): void {
    this.effects[this.nextEffect + 2] = undefined;
    this.nextEffect += EFFECT_ENTRIES;
  }

  private updateTask(runner: TaskRunner, task: Task): Status {
    if (!runner.allHold(this.outline.held?.[this.step] ?? NO_CONDITIONS)) return runner.npc.fail(CONDITION_FAILED);
    const status = runner.update(task);
    if (status !== "running" || this.stopped) return status;
    this.restAtMost(runner, runner.npc.rest);
    if (task.services.length > 0) {
      this.serviceIn -= runner.npc.dt;
      this.restAtMost(runner, this.serviceIn);
      if (this.serviceIn <= 0) this.serviceIn = runner.serve(task);
    }
    return status;
  }

  private updateBackground(runner: TaskRunner): boolean {
    for (let index = this.busy - 1; index >= 0 && this.background; index--) {
      const task = this.background[index];
      const status = runner.update(task);
      if (status === "done" && this.background) {
        this.setBackground(this.background.toSpliced(index, 1).toSpliced(--this.busy, 0, task));
      } else if (status !== "running") {
        this.culprit = task;
        return false;
      } else {
        this.restAtMost(runner, runner.npc.rest);
      }
    }
    return true;
  }
}
