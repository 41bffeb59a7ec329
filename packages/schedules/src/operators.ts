import { defineCondition, defineOperator, type Npc, type Status, Turning } from "@populace/behavior";
import { field, type Key, type LocatedName, locatedName, type TagDefinition } from "@populace/content";
import type { z } from "zod";
import { Activities } from "./activities.js";
import { activitySource } from "./activity-set.js";
import { brainOf } from "./brain-of.js";
import { State } from "./prototypes.js";
import type { Activity } from "./schedule-table.js";

/** For an operator that has done its work as it started, if it could. */
function needsSchedules(_: unknown, npc: Npc): Status {
  return brainOf(npc).has[npc.eid] ? "done" : npc.fail("noSchedules", "give it a Schedules component");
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
      const { eid } = npc;
      const brains = brainOf(npc);
      if (brains.has[eid]) brains[column][eid] = type?.name;
    },
    lasts: () => 0,
    update: needsSchedules,
  });
}

const naming = {
  activity: locatedName().optional(),
  key: field.key("text", { optional: true, summary: "Holds the activity's name, in place of `activity`." }),
};

function activityFor({ activity, key }: { activity?: LocatedName; key?: Key }, npc: Npc): Activity | undefined {
  const archetype = activitySource(npc);
  const name = activity?.name ?? (key === undefined ? undefined : npc.blackboard.get(key));
  return archetype && npc.world.use(Activities).find(archetype, String(name));
}

function begin(fields: { activity?: LocatedName; key?: Key }, npc: Npc): void {
  const activities = npc.world.use(Activities);
  const activity = activityFor(fields, npc);
  if (activity) activities.begin(npc.eid, activity);
  else activities.rest(npc.eid);
}

function current(npc: Npc): Activity | undefined {
  const { world, eid } = npc;
  return activitySource(npc)?.activities.get(world.use(Activities).current[eid] ?? "");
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
    fields: { state: field.choice(["Idle", "Alert", "Combat"]) },
    start({ state }, npc) {
      const { eid } = npc;
      const brains = brainOf(npc);
      if (brains.has[eid] && brains.idealState[eid] !== State.Dead) brains.idealState[eid] = State[state];
    },
    lasts: () => 0,
    update: needsSchedules,
  }),
  defineOperator({
    name: "SetActivityOperator",
    summary: "Takes up a pose or a gait, until another is asked for or its schedule, plan or action ends.",
    needs: [["Activities", "Schedules"]],
    fields: naming,
    uses: { activities: Activities },
    runsInBackground: () => true,
    start: begin,
    // In the background, a later task may have played another activity to its end by now.
    lasts: () => 0,
    update: (fields, npc) => (current(npc) || activityFor(fields, npc) ? "done" : lacking(npc)),
    stop({ activities }, npc) {
      if (!brainOf(npc).has[npc.eid]) activities.rest(npc.eid);
    },
  }),
  defineOperator({
    name: "PlayActivityOperator",
    summary: "Plays an activity to its end, and runs each of its events as its time comes.",
    needs: [["Activities", "Schedules"]],
    fields: {
      ...naming,
      facingKey: field.key("coordinates", { optional: true, summary: "What it keeps turning to meanwhile." }),
    },
    uses: { turning: Turning, activities: Activities },
    lasts: (_, npc) => current(npc)?.seconds ?? 0,
    start: begin,
    update({ facingKey, turning, activities }, npc) {
      const activity = current(npc);
      if (!activity) return lacking(npc);
      if (facingKey !== undefined) turning.aimAt(npc, facingKey, activity.turnSpeed);
      return activities.advance(npc, activity) ? "done" : "running";
    },
    stop({ turning, activities }, npc) {
      const { eid } = npc;
      turning.rest(eid);
      // The dead stay as they fell.
      if (brainOf(npc).state[eid] !== State.Dead) activities.rest(eid);
    },
  }),
  defineCondition({
    name: "HasActivityPrecondition",
    summary:
      "Its archetype has the activity, and so the ability that goes with it. False without `Activities` or `Schedules`.",
    detects: ["Activities"],
    fields: { name: field.text() },
    test: ({ name }, npc) => activitySource(npc)?.activities.has(name) ?? false,
  }),
];
