import { Blackboards } from "@populace/behavior";
import { blackboardValues, defineComponent, type Feature, reference } from "@populace/content";
import { type Command, CommandError, type World } from "@populace/core";
import { ScheduleBrains } from "./brains.js";
import { coverSchedules } from "./coverage.js";
import { claimSpot, HintSpots, hintSpotComponent } from "./hint-spots.js";
import { scheduleTags } from "./operators.js";
import { activityOf, labelOf, progressOf } from "./progress.js";
import { archetypeKind, STATES, State, scheduleKind } from "./prototypes.js";
import { Repertoire } from "./repertoire.js";
import { reportCommands, runningSchedule, schedulesView } from "./report.js";
import { reviewSchedules } from "./review.js";
import { runSchedule } from "./run-schedule.js";
import { ScheduleGuests } from "./schedule-guest.js";
import { Thinking } from "./thinking.js";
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
    brains.archetype[entity] = world.use(Repertoire).archetype(archetype.id);
    world.use(Blackboards).fill(entity, blackboard);
  },
  update(world, entity, { archetype, blackboard }, before) {
    const brains = world.use(ScheduleBrains);
    if (brains.state[entity] !== State.Dead) brains.halt(entity);
    brains.archetype[entity] = world.use(Repertoire).archetype(archetype.id);
    world.use(Blackboards).refill(entity, blackboard, before.blackboard);
  },
});

const IMPOSED = STATES.filter((name) => name !== "Dead" && name !== "Combat");

const stateCommand: Command = {
  name: "state",
  parameters: "ENTITY STATE",
  summary: `Puts an NPC that runs on schedules in a state: ${IMPOSED.join(", ")}`,
  changesWorld: true,
  run(args, { world }) {
    const entity = args.entity(0);
    const brains = world.use(ScheduleBrains);
    const name = IMPOSED.find((state) => state.toLowerCase() === args.words[1].toLowerCase());
    if (!name) throw new CommandError(`STATE must be one of ${IMPOSED.join(", ")}, not "${args.words[1]}"`);
    if (!brains.has[entity]) throw new CommandError(`${world.label(entity)} has no schedule brain`);
    if (brains.idealState[entity] === State.Dead) throw new CommandError(`${world.label(entity)} is dead`);
    brains.idealState[entity] = State[name];
    return { text: `${world.label(entity)} is to be ${name}`, data: { id: world.serial[entity], state: name } };
  },
};

/** Moves each brain over to content that has been loaded anew. Only one whose schedule or archetype changed starts afresh. */
function rebindBrains(world: World): void {
  const brains = world.use(ScheduleBrains);
  const repertoire = world.use(Repertoire);
  for (const entity of brains.members().slice()) {
    if (brains.rebind(entity)) continue;
    brains.halt(entity);
    // Or it would die all over again.
    if (brains.state[entity] === State.Dead) brains.nextThinkAt[entity] = Infinity;
    brains.archetype[entity] = repertoire.archetypes.get(brains.archetype[entity]?.id ?? "");
  }
}

export const schedulesFeature: Feature = {
  name: "schedules",
  stores: [ScheduleBrains, HintSpots, Thinking, ScheduleGuests],
  kinds: [scheduleKind, archetypeKind],
  tags: [...scheduleTags, claimSpot, runSchedule],
  components: [schedules, hintSpotComponent],
  systems: [{ name: "think", phase: "brains", run: (world) => world.use(Thinking).run() }],
  commands: [...reportCommands, stateCommand],
  views: [schedulesView],
  setUp(world, content) {
    world.use(Repertoire).load(content);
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
  cover: coverSchedules,
  stats: (world) => ({ brains: world.use(ScheduleBrains).count }),
};
