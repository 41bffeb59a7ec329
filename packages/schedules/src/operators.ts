import { Brains, defineCondition, defineOperator, type Npc, type Status, Turning } from "@populace/behavior";
import { field, type Key, type LocatedName, locatedName, type TagDefinition } from "@populace/content";
import { Activities } from "./activities.js";
import { State } from "./prototypes.js";
import { ScheduleBrain } from "./schedule-brain.js";
import type { Activity } from "./schedule-table.js";

/** Makes a change to the nearest schedule brain, and is done. */
function steer(brains: Brains, npc: Npc, change: (brain: ScheduleBrain) => unknown): Status {
  const brain = brains.nearest(npc.eid, ScheduleBrain);
  if (brain) change(brain);
  return brain ? "done" : npc.fail("noSchedules", "give it a Schedules component");
}

const steering = { needs: ["Schedules"], uses: { brains: Brains }, lasts: () => 0 };

const naming = {
  activity: locatedName().optional(),
  key: field.key("text", { optional: true, summary: "Holds the activity's name, in place of `activity`." }),
};
type Named = { activity?: LocatedName; key?: Key; activities: Activities };

function activityFor({ activity, key, activities }: Named, { eid, blackboard }: Npc): Activity | undefined {
  return activities.find(eid, String(activity?.name ?? (key === undefined ? undefined : blackboard.get(key))));
}

function begin(fields: Named, npc: Npc): void {
  const activity = activityFor(fields, npc);
  if (activity) fields.activities.begin(npc.eid, activity);
  else fields.activities.rest(npc.eid);
}

const lacking = (npc: Npc): Status =>
  npc.fail("noActivity", "list the activity in the archetype of its Schedules or Activities component");

export const scheduleTags: readonly TagDefinition[] = [
  defineOperator({
    ...steering,
    name: "SetScheduleOperator",
    summary: "Jumps to the schedule of the type `to`, with no selection. A squad slot is kept.",
    fields: { to: locatedName() },
    update: ({ to, brains }, npc) => steer(brains, npc, (brain) => Object.assign(brain, { jumpType: to.name })),
  }),
  defineOperator({
    ...steering,
    name: "SetFailScheduleOperator",
    summary: "Names the type to go to if a later task of this schedule fails. Without `to`, that is `Fail` again.",
    fields: { to: locatedName().optional() },
    update: ({ to, brains }, npc) => steer(brains, npc, (brain) => Object.assign(brain, { failType: to?.name })),
  }),
  defineOperator({
    ...steering,
    name: "SuggestStateOperator",
    summary: "Makes `state` the ideal one. If the NPC is in another, that ends the schedule.",
    fields: { state: field.choice(["Idle", "Alert", "Combat"]) },
    update: ({ state, brains }, npc) =>
      steer(brains, npc, (brain) => {
        if (brain.idealState !== State.Dead) brain.idealState = State[state];
      }),
  }),
  defineOperator({
    name: "SetActivityOperator",
    summary: "Takes up a pose or a gait, until another is asked for or its schedule, plan or action ends.",
    needs: [["Activities", "Schedules"]],
    fields: naming,
    uses: { activities: Activities, brains: Brains },
    runsInBackground: () => true,
    start: begin,
    lasts: () => 0,
    // In the background, a later task may have played another activity to its end by now.
    update: (fields, npc) => (fields.activities.playing(npc.eid) || activityFor(fields, npc) ? "done" : lacking(npc)),
    stop({ activities, brains }, { eid }) {
      // A schedule ends the activity itself, when it ends.
      if (!brains.nearest(eid, ScheduleBrain)) activities.rest(eid);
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
    uses: { turning: Turning, activities: Activities, brains: Brains },
    lasts: ({ activities }, { eid }) => activities.playing(eid)?.seconds ?? 0,
    start: begin,
    update({ facingKey, turning, activities }, npc) {
      const activity = activities.playing(npc.eid);
      if (!activity) return lacking(npc);
      if (facingKey !== undefined) turning.aimAt(npc, facingKey, activity.turnSpeed);
      return activities.advance(npc, activity) ? "done" : "running";
    },
    stop({ turning, activities, brains }, { eid }) {
      turning.rest(eid);
      // The dead keep the pose that they fell in.
      if (brains.nearest(eid, ScheduleBrain)?.state !== State.Dead) activities.rest(eid);
    },
  }),
  defineCondition({
    name: "HasActivityPrecondition",
    summary:
      "Its archetype has the activity, and so the ability that goes with it. False without `Activities` or `Schedules`.",
    detects: ["Activities"],
    fields: { name: field.text() },
    uses: { activities: Activities },
    test: ({ name, activities }, { eid }) => activities.availableTo(eid)?.has(name) ?? false,
  }),
];
