import { Brains, brainView } from "@populace/behavior";
import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, type DebugView } from "@populace/core";
import { SubgoalBrain } from "../subgoal-brain.js";
import { reportLines, reportOf } from "./stack-report.js";

export const stacksView: DebugView = brainView(
  "showstacks",
  "Each NPC's goal, and the subgoals down to its running action",
  SubgoalBrain,
  ({ leading }) => leading && [leading.goal.id, ...leading.activeActions].join(" > "),
);

export const showStacks: Command = defineCommand({
  name: "showstacks",
  summary: "Shows a subgoal brain's stacks from the top, with their owners, claims and links, and what it has queued",
  readOnly: true,
  fields: { entity: field.eid() },
  run({ entity }, { world }) {
    const brains = world.use(Brains).ofClass(entity, SubgoalBrain);
    const reports = brains.reverse().map((brain) => reportOf(world, brain));
    if (reports.length === 0)
      throw new CommandError(`${world.label(entity)} has no subgoal brain; \`why\` explains any other`);
    return {
      text: reports
        .map((report) => [`${world.label(entity)}, as a ${report.role}:`, ...reportLines(report)].join("\n  "))
        .join("\n"),
      data: { id: world.serial[entity], ...reports[0], outer: reports.slice(1) },
    };
  },
});
