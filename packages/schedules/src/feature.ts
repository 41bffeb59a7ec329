import { defineBrain } from "@populace/behavior";
import { type Feature, flags, locatedName, reference } from "@populace/content";
import { Activities, ActivitySets, activitiesComponent } from "./activities.js";
import { scheduleCommands, schedulesView } from "./commands.js";
import { coverSchedules } from "./explaining/coverage.js";
import { Flinches } from "./flinches.js";
import { claimSpot, HintSpots, hintSpotComponent } from "./hint-spots.js";
import { scheduleTags } from "./operators.js";
import { type ArchetypeFields, archetypeKind, RUN_SCHEDULE, scheduleKind } from "./prototypes.js";
import { reviewSchedules } from "./review/index.js";
import { tagsBelow } from "./review/reach.js";
import { checkArchetype, checkSchedule } from "./review/validation.js";
import { ScheduleKind, WAKING } from "./schedule-kind.js";
import { ScheduleTable } from "./schedule-table.js";
import { Selection } from "./selection.js";
import { States } from "./states.js";
import { Thinking } from "./thinking.js";

const archetype = reference<ArchetypeFields>("archetype");

export const schedulesFeature: Feature = defineBrain({
  name: "schedules",
  kind: ScheduleKind,
  component: {
    name: "Schedules",
    summary: "A brain that runs the schedules which its `archetype` chooses.",
    implies: ["Senses"],
    fields: { archetype },
    tagsOf: (fields, content) => tagsBelow(fields.archetype.value, content),
  },
  operator: {
    name: RUN_SCHEDULE,
    summary:
      "Runs the `archetype`'s schedules as its rules select them. With `schedule`, runs that one and those it jumps to: done at its end, and failed if it fails or is interrupted.",
    fields: {
      archetype,
      schedule: locatedName().optional().describe("A schedule's id, or a type of the archetype's."),
      while: flags(WAKING, WAKING).describe("It is done once it is in none of these states."),
    },
    needs: ["Senses"],
    provides: ["Schedules"],
    tagsOf: (fields, content) => tagsBelow(fields.archetype.value, content, fields.schedule?.name),
  },
  stores: [ScheduleTable, ActivitySets, Activities, Flinches, HintSpots, Selection, States, Thinking],
  kinds: [
    { ...scheduleKind, check: checkSchedule },
    { ...archetypeKind, check: checkArchetype },
  ],
  tags: [...scheduleTags, claimSpot],
  components: [activitiesComponent, hintSpotComponent],
  commands: scheduleCommands,
  views: [schedulesView],
  setUp: (world, content) => world.use(ScheduleTable).load(content),
  review: reviewSchedules,
  taskNames: (content) => content.all(scheduleKind).map(({ id }) => id),
  activity: (world, entity) => world.use(Activities).nameOf(entity),
  coverage: coverSchedules,
});
