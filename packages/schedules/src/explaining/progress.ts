import type { taskEvent } from "@populace/behavior";
import type { DetailOf, World } from "@populace/core";
import { Senses, signalNames } from "@populace/perception";
import { Activities } from "../activities.js";
import { STATES } from "../prototypes.js";
import type { Change, ScheduleBrain } from "../schedule-brain.js";

/** The conditions that hold now or, if its last think cleared them, that held then. */
export function signalsOf(world: World, { entity, changes, updatedAt }: ScheduleBrain): number {
  const last = changes.at(-1);
  return world.use(Senses).signals[entity] | (last?.tick === updatedAt ? last.sensed : 0);
}

/** The fields of its `task` event. */
export function describeChange({
  schedule,
  state,
  cause,
  type,
  rule,
  overrides,
}: Change): DetailOf<typeof taskEvent.fields> {
  return {
    task: schedule.id,
    state: STATES[state],
    cause: typeof cause === "number" ? signalNames(cause).join(", ") : cause,
    scheduleType: type,
    rule: rule?.name ?? null,
    ruleLayer: rule?.layer ?? null,
    typeLayer: overrides[0]?.layer ?? null,
  };
}

/** A brain's last changes of schedule, as indented lines and as data. */
export function historyOf(world: World, { changes }: ScheduleBrain): { lines: string[]; data: object[] } {
  const lines = changes.map((change) => {
    const { task, state, cause, scheduleType } = describeChange(change);
    const { rule, overrides } = change;
    const asked = rule ? `rule "${rule.name}" of ${rule.layer} asked for` : "it went to";
    const turned = overrides.map(({ layer, type, schedule }) => `${layer} made that ${type ?? schedule?.id}`);
    const story = [`after ${cause}, ${asked} ${scheduleType}`, ...turned].join("; ");
    return `  ${((world.tick - change.tick) * world.dt).toFixed(1)} s ago, in ${state}: ${task}, as ${story}`;
  });
  return { lines, data: changes.map((change) => ({ tick: change.tick, ...describeChange(change) })) };
}

export type ScheduleProgress = ReturnType<typeof progressOf>;

/** Its part of `inspect`. */
export function progressOf(world: World, { entity, archetype, state, run }: ScheduleBrain) {
  const task = run?.tasks[run.index];
  return {
    archetype: archetype.id,
    state: STATES[state],
    activity: world.use(Activities).nameOf(entity),
    schedule: run?.schedule.id ?? null,
    task: task?.name ?? null,
    taskIndex: task ? run.index : null,
    timeInTask: task ? (world.tick - run.taskBegan) * world.dt : null,
  };
}
