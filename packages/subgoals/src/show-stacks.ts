import { brainView, Guests } from "@populace/behavior";
import { type Command, CommandError, type DebugView, type Entity, type World } from "@populace/core";
import type { Mind } from "./mind.js";
import { Minds } from "./minds.js";
import { GoalGuest } from "./pursue-goal.js";
import { reportLines, reportOf } from "./stack-report.js";

/** Its own, and then its guests'. */
export function mindsOf(world: World, entity: Entity): Mind[] {
  const guests = world
    .use(Guests)
    .of(entity)
    .flatMap((guest) => (guest instanceof GoalGuest ? guest.mind : []));
  const own = world.use(Minds).mind[entity];
  return own ? [own, ...guests] : guests;
}

function captionOf(world: World, entity: Entity): string | undefined {
  const pursuit = mindsOf(world, entity).at(-1)?.leading;
  return pursuit && [pursuit.goal.id, ...pursuit.stacks.map(({ steps }) => steps[0].use.action.id)].join(" > ");
}

export const stacksView: DebugView = brainView(
  "showstacks",
  "Each NPC's goal, and the subgoals down to its running action",
  captionOf,
);

export const showStacks: Command = {
  name: "showstacks",
  parameters: "ENTITY",
  summary: "Shows a subgoal brain's stacks from the top, with their owners, claims and links, and what it has queued",
  changesWorld: false,
  role: "viewer",
  run(args, { world }) {
    const entity = args.entity(0);
    const reports = mindsOf(world, entity)
      .map((mind) => reportOf(world, mind))
      .reverse();
    if (reports.length === 0)
      throw new CommandError(`${world.label(entity)} has no subgoal brain; \`why\` explains any other`);
    return {
      text: reports
        .map((report) => [`${world.label(entity)}, as a ${report.role}:`, ...reportLines(report)].join("\n  "))
        .join("\n"),
      data: { id: world.serial[entity], ...reports[0], outer: reports.slice(1) },
    };
  },
};
