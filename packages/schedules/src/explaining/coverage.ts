import { Brains, LoadedContent } from "@populace/behavior";
import type { CoveragePoint, Prototype } from "@populace/content";
import type { World } from "@populace/core";
import { archetypeKind, type ScheduleFields } from "../prototypes.js";
import { reachOf } from "../review/reach.js";
import { ScheduleBrain } from "../schedule-brain.js";

/** Counts the starts of each schedule that this world's brains can reach. */
export function coverSchedules(world: World): () => CoveragePoint[] {
  /** By archetype: the single types that children have run. Undefined stands for its whole selection. */
  const started = new Map<string, Set<string | undefined>>();
  const hits = new Map<unknown, number>();
  world.use(Brains).watch(ScheduleBrain, ({ archetype: { id }, only }) => {
    started.set(id, (started.get(id) ?? new Set()).add(only));
  });
  world.events.listen(
    (event) => "scheduleType" in event && hits.set(event.task, (hits.get(event.task) ?? 0) + 1),
    ["task"],
  );
  return () => {
    const { content } = world.use(LoadedContent);
    const reached = [...started].flatMap(([id, types]) => {
      const archetype = content.get(archetypeKind, id);
      return archetype ? [...types].flatMap((only) => reachOf(archetype, content, only).schedules) : [];
    });
    const schedules = new Set(reached as Prototype<ScheduleFields>[]);
    return Array.from(schedules, ({ id, at }) => ({ label: `schedule ${id}`, at, hits: hits.get(id) ?? 0 }));
  };
}
