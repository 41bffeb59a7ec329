import { Readiness } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import { Senses } from "@populace/perception";
import { Activities, RESTING } from "./activities.js";
import { ScheduleBrains } from "./brains.js";
import { type Change, describeChange } from "./changes.js";
import { STATES } from "./prototypes.js";

export function runningSchedule(world: World, entity: Entity): string | undefined {
  const schedule = world.use(ScheduleBrains).schedule[entity];
  return schedule && world.use(Readiness).mayThink(entity) ? schedule.id : undefined;
}

export function activityOf(world: World, entity: Entity): string | undefined {
  const { has, current } = world.use(Activities);
  return has[entity] ? (current[entity] ?? RESTING) : undefined;
}

/** What holds now or, in the think that wiped them, what held. */
export function signalsOf({ world, changes, thoughtAt }: ScheduleBrains, entity: Entity): number {
  const last = changes.of(entity).at(-1);
  return world.use(Senses).signals[entity] | (last?.tick === thoughtAt[entity] ? last.sensed : 0);
}

export function changeText(world: World, change: Change): string {
  const { task, state, cause, scheduleType } = describeChange(change);
  const { rule, overrides } = change;
  const asked = rule ? `rule "${rule.name}" of ${rule.layer} asked for` : "it went to";
  const turned = overrides.map(({ layer, type, schedule }) => `${layer} made that ${type ?? schedule?.id}`);
  const story = [`after ${cause}, ${asked} ${scheduleType}`, ...turned].join("; ");
  return `${((world.tick - change.tick) * world.dt).toFixed(1)} s ago, in ${state}: ${task}, as ${story}`;
}

/** Its part of `inspect`. */
export function progressOf(brains: ScheduleBrains, entity: Entity): Record<string, unknown> {
  const { world } = brains;
  const schedule = brains.schedule[entity];
  const task = schedule?.tasks[brains.step[entity]];
  return {
    archetype: brains.archetype[entity]?.id ?? null,
    state: STATES[brains.state[entity]],
    activity: activityOf(world, entity),
    schedule: schedule?.id ?? null,
    task: task?.name ?? null,
    taskIndex: task ? brains.step[entity] : null,
    timeInTask: task ? (world.tick - brains.taskBegan[entity]) * world.dt : null,
  };
}

/** Its line in a chain of guests. */
export function labelOf({ schedule, archetype, step }: ScheduleBrains, entity: Entity): string | undefined {
  const running = schedule[entity];
  if (!running) return undefined;
  return `schedule ${running.id} of ${archetype[entity]?.id} > ${running.tasks[step[entity]]?.name ?? "done"}`;
}
