import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const planEvent = defineEvent({
  name: "plan",
  summary: "A plan is adopted. `traversal` is text, such as `1,0`",
  fields: { root: field.text({ nullable: true }), traversal: field.text() },
  frequent: true,
});
