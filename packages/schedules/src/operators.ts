import { defineOperator, definePrecondition, type Npc, Status, Turning } from "@populace/behavior";
import { blackboardKey, type Key, type LocatedName, locatedName, type TagDefinition } from "@populace/content";
import { z } from "zod";
import { Activities } from "./activities.js";
import { activitySource } from "./activity-set.js";
import { brainOf } from "./brain-of.js";
import { State } from "./prototypes.js";
import type { Activity } from "./schedule-table.js";

/** For an operator that has done its work as it started, if it could. */
function needsSchedules(_: unknown, npc: Npc): Status {
  return brainOf(npc).has[npc.entity] ? Status.Done : npc.fail("noSchedules", "give it a Schedules component");
}

function steer(
  name: string,
  summary: string,
  to: z.ZodType<LocatedName | undefined>,
  column: "jumpType" | "failType",
): TagDefinition {
  return defineOperator({
    name,
    summary,
    needs: ["Schedules"],
    fields: { to },
    start({ to: type }, npc) {
      const { entity } = npc;
      const brains = brainOf(npc);
      if (brains.has[entity]) brains[column][entity] = type?.name;
    },
    update: needsSchedules,
  });
}

const naming = {
  activity: locatedName().optional(),
  key: blackboardKey("text").optional().describe("Holds the activity's name, in place of `activity`."),
};

function activityFor({ activity, key }: { activity?: LocatedName; key?: Key }, npc: Npc): Activity | undefined {
  const archetype = activitySource(npc);
  const name = activity?.name ?? (key === undefined ? undefined : npc.blackboard.get(key));
  return archetype && npc.world.use(Activities).find(archetype, String(name));
}

function begin(fields: { activity?: LocatedName; key?: Key }, npc: Npc): void {
  const activities = npc.world.use(Activities);
  const activity = activityFor(fields, npc);
  if (activity) activities.begin(npc.entity, activity);
  else activities.rest(npc.entity);
}

function current(npc: Npc): Activity | undefined {
  const { world, entity } = npc;
  return activitySource(npc)?.activities.get(world.use(Activities).current[entity] ?? "");
}

const lacking = (npc: Npc): Status =>
  npc.fail("noActivity", "list the activity in the archetype of its Schedules or Activities component");

export const scheduleTags: readonly TagDefinition[] = [
  steer(
    "SetScheduleOperator",
    "Jumps to the schedule of the type `to`, with no selection. A squad slot is kept.",
    locatedName(),
    "jumpType",
  ),
  steer(
    "SetFailScheduleOperator",
    "Names the type to go to if a later task of this schedule fails. Without `to`, that is `Fail` again.",
    locatedName().optional(),
    "failType",
  ),
  defineOperator({
    name: "SuggestStateOperator",
    summary: "Makes `state` the ideal one. If the NPC is in another, that ends the schedule.",
    needs: ["Schedules"],
    fields: { state: z.enum(["Idle", "Alert", "Combat"]) },
    start({ state }, npc) {
      const { entity } = npc;
      const brains = brainOf(npc);
      if (brains.has[entity] && brains.idealState[entity] !== State.Dead) brains.idealState[entity] = State[state];
    },
    update: needsSchedules,
  }),
  defineOperator({
    name: "SetActivityOperator",
    summary: "Takes up a pose or a gait, until another is asked for or its schedule, plan or action ends.",
    needs: [["Activities", "Schedules"]],
    fields: naming,
    runsInBackground: () => true,
    start: begin,
    // In the background, a later task may have played another activity to its end by now.
    update: (fields, npc) => (current(npc) || activityFor(fields, npc) ? Status.Done : lacking(npc)),
    stop(_, npc) {
      if (!brainOf(npc).has[npc.entity]) npc.world.use(Activities).rest(npc.entity);
    },
  }),
  defineOperator({
    name: "PlayActivityOperator",
    summary: "Plays an activity to its end, and runs each of its events as its time comes.",
    needs: [["Activities", "Schedules"]],
    fields: {
      ...naming,
      facingKey: blackboardKey("coordinates").optional().describe("What it keeps turning to meanwhile."),
    },
    lasts: (_, npc) => current(npc)?.seconds ?? 0,
    start: begin,
    update({ facingKey }, npc) {
      const activity = current(npc);
      if (!activity) return lacking(npc);
      if (facingKey !== undefined) npc.world.use(Turning).aimAt(npc, facingKey, activity.turnSpeed);
      return npc.world.use(Activities).advance(npc, activity) ? Status.Done : Status.Running;
    },
    stop(_, npc) {
      const { world, entity } = npc;
      world.use(Turning).rest(entity);
      // The dead stay as they fell.
      if (brainOf(npc).state[entity] !== State.Dead) world.use(Activities).rest(entity);
    },
  }),
  definePrecondition({
    name: "HasActivityPrecondition",
    summary:
      "Its archetype has the activity, and so the ability that goes with it. False without `Activities` or `Schedules`.",
    detects: ["Activities"],
    fields: { name: z.string() },
    test: ({ name }, npc) => activitySource(npc)?.activities.has(name) ?? false,
  }),
];
