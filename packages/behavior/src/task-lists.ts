// What brains share that run a written list of tasks, and so plan each one only as its turn comes.
import type { PathTicket } from "@populace/navigation";
import { EffectLog } from "./effect-log.js";
import type { Task } from "./task.js";
import type { TaskRunner } from "./task-runner.js";
import type { Status, Verdict } from "./vocabulary.js";

/** Plans a task on the spot. Its effects stay only if it is valid; whatever path it waits for is left in `npc.ticket`. */
function prepare(runner: TaskRunner, task: Task): Verdict {
  if (!task.operator.plan) return true;
  const { blackboard } = runner.npc;
  const effects = new EffectLog();
  blackboard.effects = effects;
  const verdict = runner.plan(task);
  blackboard.effects = undefined;
  if (verdict !== true || !task.applyEffectsOnStartup) blackboard.undo(effects, 0);
  return verdict;
}

/** Gives a task its whole life at once, for a rule or an event. One that needs longer is cut short. */
export function perform(runner: TaskRunner, task: Task): void {
  const { npc } = runner;
  npc.ticket = undefined;
  const verdict = prepare(runner, task);
  if (npc.ticket) npc.cancelPath(npc.ticket);
  if (verdict !== true) return;
  const status = runner.start(task, true) === "failed" ? "failed" : runner.update(task);
  runner.stop(task, status === "done" ? "finished" : status === "failed" ? "failed" : "interrupted");
}

/** Plans the task that is due. `Done` means that it may start; while `Running`, keep `npc.ticket` for the next call. */
export function makeReady(runner: TaskRunner, task: Task, ticket: PathTicket | undefined): Status {
  const { npc } = runner;
  npc.dt = npc.world.dt;
  npc.ticket = ticket;
  npc.failure = "impossible";
  const verdict = prepare(runner, task);
  if (verdict === true) return "done";
  return verdict === "waiting" ? "running" : npc.fail(npc.failure);
}

/** The steps that run on until their list ends, oldest first. Once step n has finished, it is held as -1 - n. */
export type Background = readonly number[];

export function withFinished(background: Background, step: number): Background {
  return background.map((other) => (other === step ? -1 - step : other));
}

/** The steps that are owed a stop, in the order of their stopping. `running` is the one in the foreground. */
export function stepsToStop(running: number | undefined, background: Background = []): number[] {
  const steps = background.map((step) => (step < 0 ? -1 - step : step)).reverse();
  return running === undefined ? steps : [running, ...steps];
}
