import { defineGuestOperator, type Operator } from "@populace/behavior";
import { field, type Reference, reference, type Tagged } from "@populace/content";
import { CompoundGuest } from "./compound-guest.js";
import { Domain } from "./domain.js";
import { Planner } from "./planner.js";
import { type CompoundFields, tagsBelow } from "./prototypes.js";

export const runCompound: Operator = defineGuestOperator({
  name: "RunCompoundOperator",
  summary:
    "Plans the compound `task` and carries it out, changing to a better plan as a root would. Done when a plan finishes; fails if there is none, or it fails.",
  fields: {
    task: reference<CompoundFields>("htnCompound"),
    repeat: field.boolean({ default: false, summary: "Plans again when a plan finishes, and is not done." }),
  },
  tagsOfGuest: ({ task }) => tagsBelow(task.value),
  begin: ({ task, repeat }, { world, eid }) =>
    new CompoundGuest(world, world.use(Planner), eid, world.use(Domain).need(task.id), repeat),
});

/** The id of the compound that a task runs as a guest, if it does. */
export function compoundRunBy({ name, fields }: Pick<Tagged, "name" | "fields">): string | undefined {
  return name === runCompound.name ? (fields as { task: Reference<unknown> }).task.id : undefined;
}
