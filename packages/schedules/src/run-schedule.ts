import { defineGuestOperator, type Operator } from "@populace/behavior";
import { flags, type LocatedName, locatedName, reference, type Tagged } from "@populace/content";
import { Senses } from "@populace/perception";
import { type ArchetypeFields, STATES, State } from "./prototypes.js";
import { tagsBelow } from "./reach.js";
import { ScheduleGuests } from "./schedule-guest.js";
import { ScheduleTable } from "./schedule-table.js";

const WAKING = ["Idle", "Alert", "Combat"] as const;
const ANY_STATE = (1 << STATES.length) - 1;

export const runSchedule: Operator = defineGuestOperator({
  name: "RunScheduleOperator",
  summary:
    "Runs the `archetype`'s schedules as its rules select them. With `schedule`, runs that one and those it jumps to: done at its end, and failed if it fails or is interrupted.",
  fields: {
    archetype: reference<ArchetypeFields>("archetype"),
    schedule: locatedName().optional().describe("A schedule's id, or a type of the archetype's."),
    while: flags(WAKING, WAKING).describe("It is done once it is in none of these states."),
  },
  needs: ["Senses"],
  provides: ["Schedules"],
  tagsOfGuest: ({ archetype, schedule }, content) => tagsBelow(archetype.value, content, schedule?.name),
  begin({ archetype, schedule, while: kept }, npc) {
    const { world, eid } = npc;
    if (!world.use(Senses).has[eid]) {
      npc.fail("noSenses", "give it a Senses component");
      return npc.failure;
    }
    const isAny = WAKING.every((name) => kept.includes(name));
    const states = isAny ? ANY_STATE : kept.reduce((all, name) => all | (1 << State[name]), 0);
    const brief = { only: schedule?.name, states };
    return world.use(ScheduleGuests).begin(eid, world.use(ScheduleTable).archetypes.need(archetype.id), brief);
  },
});

/** The one type that a task runs as a guest, if it does. */
export function typeRunBy({ name, fields }: Tagged): LocatedName | undefined {
  return name === runSchedule.name ? (fields as { schedule?: LocatedName }).schedule : undefined;
}
