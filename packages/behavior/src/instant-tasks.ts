import { EffectLog } from "./effect-log.js";
import type { Task } from "./task.js";
import type { TaskRunner } from "./task-runner.js";
import { Status, Verdict } from "./vocabulary.js";

/** Plans a task on the spot. Its effects stay only if it is valid; whatever path it waits for is left in `npc.ticket`. */
export function prepare(runner: TaskRunner, task: Task): Verdict {
  if (!task.operator.plan) return Verdict.Valid;
  const { blackboard } = runner.npc;
  const effects = new EffectLog();
  blackboard.effects = effects;
  const verdict = runner.plan(task);
  blackboard.effects = undefined;
  if (verdict !== Verdict.Valid || !task.applyEffectsOnStartup) blackboard.undo(effects, 0);
  return verdict;
}

/** Gives a task its whole life at once, for a rule or an event. One that needs longer is cut short. */
export function perform(runner: TaskRunner, task: Task): void {
  const { npc } = runner;
  npc.ticket = undefined;
  const verdict = prepare(runner, task);
  if (npc.ticket) npc.cancelPath(npc.ticket);
  if (verdict !== Verdict.Valid) return;
  const status = runner.start(task, true) === Status.Failed ? Status.Failed : runner.update(task);
  runner.stop(task, status === Status.Done ? "finished" : status === Status.Failed ? "failed" : "interrupted");
}
