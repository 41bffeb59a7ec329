import type { Npc } from "@populace/behavior";
import { defineComponent, type Reference, reference } from "@populace/content";
import { asIs, Component, type Entity, type World } from "@populace/core";
import { Activities } from "./activities.js";
import { brainOf } from "./brain-of.js";
import { type Archetype, ScheduleTable } from "./schedule-table.js";

/** For NPCs of other brains: the id of the archetype whose activities each has. */
export class ActivitySets extends Component {
  readonly savedAs = "activitySets";
  readonly archetype = this.objects("archetype", asIs<string>());
}

function fit(world: World, entity: Entity, { archetype }: { archetype: Reference<unknown> }): void {
  const sets = world.use(ActivitySets);
  sets.add(entity);
  sets.archetype[entity] = archetype.id;
  world.use(Activities).add(entity);
}

export const activitiesComponent = defineComponent({
  name: "Activities",
  summary:
    "Gives an NPC of any brain the activities of an `archetype`. In a schedule, that schedule's archetype has the say.",
  fields: { archetype: reference("archetype") },
  add: fit,
  update: fit,
});

/** The archetype whose activities the task being called has, if any. */
export function activitySource(npc: Npc): Archetype | undefined {
  const { world, eid } = npc;
  return (
    brainOf(npc).archetype[eid] ?? world.use(ScheduleTable).archetypes.get(world.use(ActivitySets).archetype[eid] ?? "")
  );
}
