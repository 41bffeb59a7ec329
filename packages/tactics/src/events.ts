import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const markedEvent = defineEvent({
  name: "marked",
  summary: "A leader sets a marker",
  fields: {
    x: field.number(),
    y: field.number(),
    z: field.number({ optional: true }),
    target: field.entity({ nullable: true }),
  },
  players: "team",
});
export const squadDissolvedEvent = defineEvent({ name: "squadDissolved", summary: "The squad that it led is no more" });
