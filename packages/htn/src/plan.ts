import { type Condition, Status, type StopReason, type Task, type TaskRunner, type Value } from "@populace/behavior";
import type { Key } from "@populace/content";
import type { Decomposition } from "./decomposition.js";

export const CONDITION_FAILED = "conditionFailed";
const FIRST_SERVICE_SECONDS = 0.25;
const NO_CONDITIONS: readonly Condition[] = [];

/** A plan being carried out, with start, update and stop of its own. Every task that it starts, it stops once. */
export class Plan {
  readonly tasks: readonly Task[];
  /** The branch taken in each compound, oldest first. */
  readonly record: number[] = [];
  /** The record without its trailing zeros, none of which can be improved on. */
  readonly toBeat: readonly number[];
  /** The number of the task in the foreground, and that task once it has started. */
  step = 0;
  running: Task | undefined;
  /** Started, and to be stopped when the plan ends. The first `busy` are still being updated. */
  background: Task[] | undefined;
  busy = 0;
  /** Seconds until the foreground task's services run. */
  serviceIn = 0;
  /** The task that failed, or whose held condition did. */
  culprit: Task | undefined;
  stopped = false;

  readonly effectKeys: readonly Key[];
  readonly effectValues: readonly (Value | undefined)[];
  private readonly effectEnds: readonly number[];
  /** By task: all that must hold while it runs. Undefined if there is nothing at all. */
  private readonly held: (readonly Condition[])[] | undefined;

  constructor(found: Decomposition) {
    const { choices, taskCount, effects } = found;
    let significant = 0;
    let holdsAny = false;
    for (let index = 0; index < found.choiceCount; index++) {
      const { compound, branch } = choices[index];
      this.record.push(branch);
      if (branch > 0) significant = index + 1;
      holdsAny ||= compound.branches[branch].held.length > 0;
    }
    this.toBeat = significant === this.record.length ? this.record : this.record.slice(0, significant);
    this.tasks = found.tasks.slice(0, taskCount);
    this.effectEnds = found.effectEnds.slice(0, taskCount);
    this.effectKeys = effects.keys.slice(0, effects.length);
    this.effectValues = effects.values.slice(0, effects.length);
    holdsAny ||= this.tasks.some(hasHeldCondition);
    this.held = holdsAny ? this.tasks.map((_, step) => heldFor(found, step)) : undefined;
  }

  /** Runs tasks until one has more to do or the plan ends. A plan that ends must then be stopped. */
  update(runner: TaskRunner): Status {
    if (this.busy > 0 && !this.updateBackground(runner)) return Status.Failed;
    while (!this.stopped && this.step < this.tasks.length) {
      const task = this.running ?? this.tasks[this.step];
      const status = this.running ? this.carryOn(runner, task) : this.begin(runner, task);
      if (status === Status.Running) return status;
      if (status !== Status.Done) {
        this.culprit = task;
        return Status.Failed;
      }
      const finished = this.running;
      this.running = undefined;
      this.step++;
      if (finished) runner.stop(finished, "finished");
    }
    return Status.Done;
  }

  /** After an update: whether the next can wait until the NPC's move ends. */
  awaitsMove({ npc }: TaskRunner): boolean {
    return npc.awaitsMove && this.busy === 0 && !this.held && this.running?.services.length === 0;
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

  private begin(runner: TaskRunner, task: Task): Status {
    if (task.applyEffectsOnStartup) {
      for (let at = this.step > 0 ? this.effectEnds[this.step - 1] : 0; at < this.effectEnds[this.step]; at++) {
        runner.npc.blackboard.set(this.effectKeys[at], this.effectValues[at]);
      }
    }
    if (task.background) {
      this.background ??= [];
      this.background.splice(this.busy++, 0, task);
    } else {
      this.running = task;
      // The plan has only just chosen what a service would choose.
      this.serviceIn = FIRST_SERVICE_SECONDS;
    }
    if (runner.start(task) === Status.Failed) return Status.Failed;
    return this.running ? this.carryOn(runner, task) : Status.Done;
  }

  private carryOn(runner: TaskRunner, task: Task): Status {
    if (!runner.allHold(this.held?.[this.step] ?? NO_CONDITIONS)) return runner.npc.fail(CONDITION_FAILED);
    const status = runner.update(task);
    if (status === Status.Running && task.services.length > 0 && !this.stopped) {
      this.serviceIn -= runner.npc.dt;
      if (this.serviceIn <= 0) this.serviceIn = runner.serve(task);
    }
    return status;
  }

  private updateBackground(runner: TaskRunner): boolean {
    for (let index = this.busy - 1; index >= 0 && this.background; index--) {
      const task = this.background[index];
      const status = runner.update(task);
      if (status === Status.Done && this.background) {
        this.background.splice(index, 1);
        this.background.splice(--this.busy, 0, task);
      } else if (status !== Status.Running) {
        this.culprit = task;
        return false;
      }
    }
    return true;
  }
}

function hasHeldCondition({ preconditions }: Task): boolean {
  return preconditions.some(({ held }) => held);
}

/** A step's own held conditions, those of the tasks left in the background, and those of the branches that it lies in. */
function heldFor({ choices, holders, tasks }: Decomposition, step: number): Condition[] {
  const active = tasks.slice(0, step + 1).filter((task, index) => task.background || index === step);
  const held = active.flatMap(({ preconditions }) => preconditions.filter((condition) => condition.held));
  for (let at = holders[step]; at >= 0; at = choices[at].parent) {
    held.push(...choices[at].compound.branches[choices[at].branch].held);
  }
  return held;
}
