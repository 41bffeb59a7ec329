import { Blackboards } from "@populace/behavior";
import { blackboardValues, defineComponent, type Feature, reference } from "@populace/content";
import { defineSystem } from "@populace/core";
import { ActivitySets, activitiesComponent } from "./activity-set.js";
import { ScheduleBrains } from "./brains.js";
import { coverSchedules } from "./coverage.js";
import { claimSpot, HintSpots, hintSpotComponent } from "./hint-spots.js";
import { scheduleTags } from "./operators.js";
import { activityOf, labelOf, progressOf, runningSchedule } from "./progress.js";
import { archetypeKind, State, scheduleKind } from "./prototypes.js";
import { rebindBrains } from "./rebinding.js";
import { reportCommands } from "./report.js";
import { reviewSchedules } from "./review.js";
import { runSchedule } from "./run-schedule.js";
import { ScheduleGuests } from "./schedule-guest.js";
import { ScheduleTable } from "./schedule-table.js";
import { stateCommand } from "./state-command.js";
import { Thinking } from "./thinking.js";
import { checkArchetype, checkSchedule } from "./validation.js";
import { schedulesView } from "./view.js";
import { whySchedule } from "./why.js";

const schedules = defineComponent({
  name: "Schedules",
  summary: "A brain that runs the schedules which its `archetype` chooses.",
  brain: true,
  implies: ["Body", "Health", "Senses"],
  fields: { archetype: reference("archetype"), blackboard: blackboardValues() },
  add(world, entity, { archetype, blackboard }) {
    const brains = world.use(ScheduleBrains);
    brains.add(entity);
    brains.archetype[entity] = world.use(ScheduleTable).archetypes.need(archetype.id);
    world.use(Blackboards).fill(entity, blackboard);
  },
  update(world, entity, { archetype, blackboard }, before) {
    const brains = world.use(ScheduleBrains);
    if (brains.state[entity] !== State.Dead) brains.halt(entity);
    brains.archetype[entity] = world.use(ScheduleTable).archetypes.need(archetype.id);
    world.use(Blackboards).refill(entity, blackboard, before.blackboard);
  },
});

export const schedulesFeature: Feature = {
  name: "schedules",
  stores: [ScheduleBrains, ActivitySets, HintSpots, Thinking, ScheduleGuests],
  kinds: [
    { ...scheduleKind, check: checkSchedule },
    { ...archetypeKind, check: checkArchetype },
  ],
  tags: [...scheduleTags, claimSpot, runSchedule],
  components: [schedules, activitiesComponent, hintSpotComponent],
  systems: [
    defineSystem({
      name: "think",
      phase: "brains",
      writes: { thinking: Thinking },
      update: ({ thinking }) => thinking.run(),
    }),
  ],
  commands: [...reportCommands, stateCommand],
  views: [schedulesView],
  setUp(world, content) {
    world.use(ScheduleTable).load(content);
    rebindBrains(world);
  },
  review: reviewSchedules,
  why: whySchedule,
  inspect: (world, entity) =>
    world.use(ScheduleBrains).has[entity] ? { schedules: progressOf(world.use(ScheduleBrains), entity) } : undefined,
  task: runningSchedule,
  label: (world, entity) => labelOf(world.use(ScheduleBrains), entity),
  taskNames: (content) => content.all(scheduleKind).map(({ id }) => id),
  activity: activityOf,
  coverage: coverSchedules,
  stats: (world) => ({ brains: world.use(ScheduleBrains).count }),
};
