import type { Loading, Saving } from "@populace/core";
import { type PathTicket, TICKETS } from "@populace/navigation";
import { EffectLog } from "../blackboard/effect-log.js";
import type { Npc } from "../running/npc.js";
import type { Status, StopReason, Verdict } from "../running/status.js";
import type { Task } from "../running/task.js";
import type { TaskRunner } from "../running/task-runner.js";

const NO_TASKS: readonly number[] = [];

export interface StoredTaskList {
  readonly index: number;
  readonly started: boolean;
  readonly background: readonly number[];
  readonly request?: number;
}

/** Plans a task on the spot. Its effects stay only if it is valid. A path that it waits for is left in `npc.ticket`. */
function prepare(runner: TaskRunner, task: Task, ticket: PathTicket | undefined): Verdict {
  const { npc } = runner;
  npc.ticket = ticket;
  if (!task.operator.plan) return true;
  const effects = new EffectLog();
  npc.blackboard.effects = effects;
  const verdict = runner.plan(task);
  npc.blackboard.effects = undefined;
  if (verdict !== true || !task.applyEffectsOnStartup) npc.blackboard.undo(effects, 0);
  return verdict;
}

/** Plans, starts, updates and stops a task in one call, for a rule or an event. One that needs longer is interrupted. */
export function perform(runner: TaskRunner, task: Task): void {
  const { npc } = runner;
  const verdict = prepare(runner, task, undefined);
  if (npc.ticket) npc.cancelPath(npc.ticket);
  if (verdict !== true) return;
  const status = runner.start(task, true) === "failed" ? "failed" : runner.update(task);
  runner.stop(task, status === "done" ? "finished" : status === "failed" ? "failed" : "interrupted");
}

/** Runs a written list of tasks for the NPC in focus, and plans each as its turn comes. Each start gets one stop. */
export class TaskList {
  /** The task that is due, and whether it has started. */
  index = 0;
  started = false;
  /** The tasks that run on until the list is stopped, oldest first. Once task n is done, it is held as -1 - n. */
  background = NO_TASKS;
  /** The path that the due task waits for before it can start. */
  ticket: PathTicket | undefined;
  /** After a failure: the task that failed. The reason is in `npc.failure`. */
  culprit: Task | undefined;

  constructor(public tasks: readonly Task[]) {}

  get isDone(): boolean {
    return this.index === this.tasks.length;
  }

  /** Starts or updates the task that is due. "done" means that this one task has finished: `isDone` tells whether all have. */
  advance(runner: TaskRunner): Status {
    const task = this.tasks[this.index];
    this.culprit = task;
    if (!this.started) {
      const status = this.start(runner, task);
      if (status !== "running" || !this.started) return status;
      this.onStart?.(task, runner.npc);
    }
    const status = runner.update(task);
    // The task has had its own brain stopped.
    if (!this.started) return "running";
    if (status !== "done") return status;
    this.started = false;
    this.index++;
    runner.stop(task, "finished");
    return status;
  }

  /** Returns false if a background task has failed. One may also have had the list stopped, so check that next. */
  updateBackground(runner: TaskRunner): boolean {
    for (const index of this.background) {
      // An earlier task may have had the whole list stopped.
      if (index < 0 || !this.background.includes(index)) continue;
      this.culprit = this.tasks[index];
      const status = runner.update(this.tasks[index]);
      if (status === "failed") return false;
      if (status === "done") this.background = this.background.map((each) => (each === index ? -1 - each : each));
    }
    return true;
  }

  /** Stops the tasks that have started, newest first. The same task stays due. */
  stop(runner: TaskRunner, reason: StopReason): void {
    const { tasks, started, background, ticket } = this;
    this.started = false;
    this.background = NO_TASKS;
    this.ticket = undefined;
    if (ticket) runner.npc.cancelPath(ticket);
    if (started) runner.stop(tasks[this.index], reason);
    for (let at = background.length - 1; at >= 0; at--)
      runner.stop(tasks[background[at] < 0 ? -1 - background[at] : background[at]], reason);
  }

  save(saving: Saving): StoredTaskList {
    const { index, started, background, ticket } = this;
    return { index, started, background, request: ticket && saving.refer(TICKETS, ticket) };
  }

  load({ index, started, background, request }: StoredTaskList, loading: Loading): this {
    const ticket = request === undefined ? undefined : loading.lookUp(TICKETS, request);
    return Object.assign(this, { index, started, background, ticket });
  }

  /** Runs between a foreground task's start and its first update. */
  protected onStart?(task: Task, npc: Npc): void;

  private start(runner: TaskRunner, task: Task): Status {
    const { npc } = runner;
    npc.dt = npc.world.dt;
    npc.failure = "impossible";
    const verdict = prepare(runner, task, this.ticket);
    this.ticket = verdict === "waiting" ? npc.ticket : undefined;
    if (verdict !== true) return verdict === "waiting" ? "running" : npc.fail(npc.failure);
    if (task.background) this.background = [...this.background, this.index];
    else this.started = true;
    if (runner.start(task) === "failed") return "failed";
    if (!task.background) return "running";
    this.index++;
    return "done";
  }
}
