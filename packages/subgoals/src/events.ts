import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const goalEvent = defineEvent({
  name: "goal",
  summary: "A goal is `requested`, `achieved`, `failed`, `discarded` or `cancelled`",
  fields: { goal: field.text(), state: field.text({ nullable: true }), reason: field.text({ nullable: true }) },
  frequent: true,
});
export const stackEvent = defineEvent({
  name: "stack",
  summary: "A stack is accepted. `actions` is text, from the top, such as `TravelTo, CollectItem`",
  fields: { goal: field.text(), owner: field.text(), actions: field.text(), profit: field.number() },
  frequent: true,
});
export const stackEndedEvent = defineEvent({
  name: "stackEnded",
  summary: "A stack is `completed`, `failed`, `stale`, `outbid` or `cancelled`",
  fields: {
    goal: field.text(),
    owner: field.text(),
    actions: field.text(),
    outcome: field.text(),
    reason: field.text({ nullable: true }),
  },
  frequent: true,
});
export const linkEvent = defineEvent({
  name: "link",
  summary: "An action hears how a linked one ended",
  fields: { task: field.text(), to: field.text(), outcome: field.text(), reaction: field.text() },
  frequent: true,
});
export const judgedEvent = defineEvent({
  name: "judged",
  summary:
    "With `TracePlans`, a candidate is judged. `queries` counts its tile searches and sight tests, and the fields from `seconds` on are the terms of its profit",
  fields: {
    goal: field.text(),
    owner: field.text(),
    resolves: field.text({ nullable: true }),
    task: field.text(),
    on: field.text({ nullable: true }),
    activation: field.number({ nullable: true }),
    level: field.text({ nullable: true }),
    queries: field.number(),
    objection: field.text({ nullable: true }),
    total: field.number({ nullable: true }),
    chosen: field.boolean(),
    seconds: field.number({ optional: true }),
    chance: field.number({ optional: true }),
    experience: field.number({ optional: true }),
    gain: field.number({ optional: true }),
    bonus: field.number({ optional: true }),
    time: field.number({ optional: true }),
    harm: field.number({ optional: true }),
    spent: field.number({ optional: true }),
    profit: field.number({ optional: true }),
  },
});
