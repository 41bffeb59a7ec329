import type { Content, Tagged } from "@populace/content";
import {
  type ArchetypeFields,
  ASSESSED,
  type ClauseFields,
  lineageOf,
  type ScheduleFields,
  STATES,
  scheduleKind,
} from "../prototypes.js";
import { namedBy } from "./validation.js";

// What an archetype can run, once its own entries have replaced its ancestors'.

function alwaysMatches(clause: ClauseFields): boolean {
  const tests = [clause.if, clause.unless, clause.has, clause.lacks, clause.when];
  return clause.state.length === STATES.length && clause.chance === 1 && !clause.slot && tests.flat().length === 0;
}

/** The tags of the activities that these tags name, and of those that are played in their place. */
function tagsOfActivities(archetype: ArchetypeFields, tags: readonly Tagged[]): Tagged[] {
  const lineage = lineageOf(archetype);
  const names = new Set(tags.flatMap((tag) => namedBy(tag).activity?.name ?? []));
  const found: Tagged[] = [];
  for (const name of names) {
    const { events = [], instead = [] } = lineage.find(({ activities }) => activities[name])?.activities[name] ?? {};
    found.push(...events.map((event) => event.do), ...instead.flatMap(({ when }) => when));
    for (const { activity } of instead) names.add(activity.name);
  }
  return found;
}

/** The events of the activities that an archetype lists itself. */
export function eventsOf({ activities }: ArchetypeFields): Tagged[] {
  return Object.values(activities).flatMap(({ events }) => events.map((event) => event.do));
}

/** The clauses and schedules that an archetype can come to. With `only`, it runs that type and selects no other. */
export function reachOf(
  archetype: ArchetypeFields,
  content: Content,
  only: string | undefined,
): { clauses: ClauseFields[]; schedules: ScheduleFields[] } {
  const lineage = lineageOf(archetype);
  const rules = only === undefined ? lineage.flatMap((layer) => layer.rules) : [];
  const conditions = ASSESSED.flatMap(
    (name) => lineage.find((layer) => layer.conditions[name])?.conditions[name] ?? [],
  );
  const clauses = [...rules, ...conditions, ...lineage.flatMap(({ reflexes }) => reflexes)];
  const schedules: ScheduleFields[] = [];
  const types = new Set(only === undefined ? ["Fail", ...rules.flatMap(({ type }) => type?.name ?? [])] : [only]);
  const reach = (schedule: ScheduleFields | undefined): void => {
    if (!schedule) return;
    schedules.push(schedule);
    // With `only`, a failure ends the child brain and leads to no other schedule.
    const tasks = schedule.tasks.filter(({ name }) => !only || name !== "SetFailScheduleOperator");
    for (const type of [...tasks.map((task) => namedBy(task).to), !only && schedule.onFail])
      if (type) types.add(type.name);
  };
  // A loop over a set also visits what is added during it.
  for (const type of types) {
    const overrides = lineage.flatMap((layer) => layer.types[type] ?? []);
    const last = overrides.findIndex(alwaysMatches);
    for (const override of last < 0 ? overrides : overrides.slice(0, last + 1)) {
      clauses.push(override);
      reach(override.schedule?.value);
      if (override.type) types.add(override.type.name);
    }
    if (last < 0) reach(content.get(scheduleKind, type));
  }
  return { clauses, schedules };
}

export function tagsBelow(archetype: ArchetypeFields, content: Content, only?: string): Tagged[] {
  const { clauses, schedules } = reachOf(archetype, content, only);
  const tags = [
    ...clauses.flatMap(({ when, do: tasks = [] }) => [...when, ...tasks]),
    ...schedules.flatMap(({ tasks, interruptWhen }) => [...tasks, ...interruptWhen]),
  ];
  return [...tags, ...tagsOfActivities(archetype, tags)];
}
