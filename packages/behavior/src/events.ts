import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const taskEvent = defineEvent({
  name: "task",
  summary:
    "An operator starts, and is `instant` if a rule or an event runs it in passing; or a schedule does, in a `state`; or a planner action, for a `goal`",
  fields: {
    task: field.text(),
    instant: field.boolean({ optional: true }),
    state: field.text({ optional: true }),
    cause: field.text({ optional: true }),
    scheduleType: field.text({ optional: true }),
    rule: field.text({ optional: true, nullable: true }),
    ruleLayer: field.text({ optional: true, nullable: true }),
    typeLayer: field.text({ optional: true, nullable: true }),
    goal: field.text({ optional: true }),
  },
  frequent: true,
});
export const taskFailedEvent = defineEvent({
  name: "taskFailed",
  summary: "An operator fails, and its plan, schedule or action with it",
  fields: {
    task: field.text({ nullable: true }),
    reason: field.text(),
    schedule: field.text({ optional: true }),
    action: field.text({ optional: true }),
  },
});
export const planFailedEvent = defineEvent({
  name: "planFailed",
  summary:
    "A search is given up, as `recursion` or `tooLong`; or `noPlan`, once, when an NPC is left with nothing to do; or `noSchedule`, when its rules lead to none",
  fields: { reason: field.text(), message: field.text() },
});
export const standInEvent = defineEvent({
  name: "standIn",
  summary: "The operator that starts is [a stand-in](checking.md#stand-ins)",
  fields: { task: field.text(), result: field.text(), duration: field.number() },
});
export const errorEvent = defineEvent({
  name: "error",
  summary: "A definition threw. Once for each NPC and place",
  fields: { task: field.text(), message: field.text(), file: field.text(), line: field.number() },
  hosts: "byDefault",
});
export const flaggedEvent = defineEvent({
  name: "flagged",
  summary: "It [gets nowhere](debugging.md#flags)",
  fields: { flag: field.text(), message: field.text() },
});
export const saidEvent = defineEvent({
  name: "said",
  summary: "It speaks",
  fields: { text: field.text(), hidden: field.boolean() },
  players: "witnesses",
  hosts: "byDefault",
});
