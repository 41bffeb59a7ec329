import type { CoveragePoint } from "@populace/content";
import type { World } from "@populace/core";
import { ScheduleBrains } from "./brains.js";
import { STATES } from "./prototypes.js";
import { ScheduleGuests } from "./schedule-guest.js";
import { type Archetype, type Clause, type Schedule, ScheduleTable } from "./schedule-table.js";
import { namedBy } from "./validation.js";

/** The schedules that an archetype's rules can lead to, by overrides, jumps and failures; or that a guest's `only` type can. */
function reachableSchedules(
  { layers, overrides }: Archetype,
  { schedules }: ScheduleTable,
  only?: string,
): Set<Schedule> {
  const types = new Set(only ? [only] : ["Fail", ...layers.flat().flatMap(({ type }) => type ?? [])]);
  const reached = new Set<Schedule>();
  const reach = (schedule: Schedule | undefined): void => {
    if (!schedule) return;
    reached.add(schedule);
    const tasks = schedule.tasks.filter(({ name }) => !only || name !== "SetFailScheduleOperator");
    for (const type of [!only && schedule.onFail, ...tasks.map((task) => namedBy(task).to?.name)])
      if (type) types.add(type);
  };
  // A set's loop also visits what is added during it.
  for (const type of types) {
    const clauses = overrides.get(type) ?? [];
    const certain = clauses.findIndex(isUnconditional);
    for (const clause of certain < 0 ? clauses : clauses.slice(0, certain + 1)) {
      if (clause.type) types.add(clause.type);
      reach(clause.schedule);
    }
    if (certain < 0) reach(schedules.get(type));
  }
  return reached;
}

function isUnconditional({ states, needs, forbids, has, lacks, when, chance, slot }: Clause): boolean {
  return (
    states === (1 << STATES.length) - 1 &&
    needs.length + forbids + has.length + lacks.length + when.length === 0 &&
    chance === 1 &&
    slot === undefined
  );
}

/** Counts the starts of each schedule that this world's brains can reach. */
export function coverSchedules(world: World): () => CoveragePoint[] {
  const brains = world.use(ScheduleBrains);
  const archetypes = new Set<Archetype>();
  const hits = new Map<unknown, number>();
  const noteArchetypes = (): void => {
    for (const entity of brains.members()) if (brains.archetype[entity]) archetypes.add(brains.archetype[entity]);
  };
  noteArchetypes();
  world.events.listen(noteArchetypes, ["spawned"]);
  world.events.listen(
    (event) => "scheduleType" in event && hits.set(event.task, (hits.get(event.task) ?? 0) + 1),
    ["task"],
  );
  return () => {
    const scheduleTable = world.use(ScheduleTable);
    const reached = new Set([...archetypes].flatMap((archetype) => [...reachableSchedules(archetype, scheduleTable)]));
    for (const [id, types] of world.use(ScheduleGuests).invited) {
      const archetype = scheduleTable.archetypes.get(id);
      if (!archetype) continue;
      for (const only of types)
        for (const each of reachableSchedules(archetype, scheduleTable, only)) reached.add(each);
    }
    return Array.from(reached, ({ id, at }) => ({ label: `schedule ${id}`, at, hits: hits.get(id) ?? 0 }));
  };
}
