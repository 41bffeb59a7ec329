import type { Content, Tagged } from "@populace/content";
import {
  type ArchetypeFields,
  ASSESSED,
  type ClauseFields,
  lineageOf,
  type ScheduleFields,
  STATES,
  scheduleKind,
} from "./prototypes.js";
import { namedBy } from "./validation.js";

// What an archetype can come to run, once its own entries have replaced its ancestors'.

function tagsOfClause({ when, do: tasks = [] }: ClauseFields): Tagged[] {
  return [...when, ...tasks];
}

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

/** With `only`, it runs that type and selects no other. */
export function tagsBelow(archetype: ArchetypeFields, content: Content, only?: string): Tagged[] {
  const lineage = lineageOf(archetype);
  const rules = only === undefined ? lineage.flatMap((layer) => layer.rules) : [];
  const conditions = ASSESSED.flatMap(
    (name) => lineage.find((layer) => layer.conditions[name])?.conditions[name] ?? [],
  );
  const tags = [...rules, ...conditions, ...lineage.flatMap(({ reflexes }) => reflexes)].flatMap(tagsOfClause);
  const types = new Set(only === undefined ? ["Fail", ...rules.flatMap(({ type }) => type?.name ?? [])] : [only]);
  const run = (schedule: ScheduleFields | undefined): void => {
    if (!schedule) return;
    tags.push(...schedule.tasks, ...schedule.interruptWhen);
    const next = [...schedule.tasks.map((task) => namedBy(task).to), only === undefined ? schedule.onFail : undefined];
    for (const type of next) if (type) types.add(type.name);
  };
  for (const type of types) {
    const overrides = lineage.flatMap((layer) => layer.types[type] ?? []);
    const last = overrides.findIndex(alwaysMatches);
    for (const override of last < 0 ? overrides : overrides.slice(0, last + 1)) {
      tags.push(...tagsOfClause(override));
      run(override.schedule?.value);
      if (override.type) types.add(override.type.name);
    }
    if (last < 0) run(content.get(scheduleKind, type));
  }
  return [...tags, ...tagsOfActivities(archetype, tags)];
}
