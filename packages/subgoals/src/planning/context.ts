import { defineMeasure, type Measure } from "@populace/behavior";
import { Store } from "@populace/core";
import { TeamMembers } from "@populace/tactics";
import { Priority } from "../prototypes/action-table.js";
import type { Step, SubgoalBrain } from "../subgoal-brain.js";

/** What the subgoal planner's own measures read. Whatever tests a formula sets it first. */
export class Context extends Store {
  brain: SubgoalBrain | undefined;
  runs = 0;
  elapsed = 0;
  repeats = 0;

  enter(brain: SubgoalBrain | undefined, step: Step | undefined): void {
    this.brain = brain;
    this.runs = step?.runs ?? 0;
    this.elapsed = step?.startedAt ? (this.world.tick - step.startedAt) * this.world.dt : 0;
    this.repeats = 0;
  }

  /** Leaves nothing over for another brain's formulas to find. */
  leave(): void {
    this.enter(undefined, undefined);
  }
}

export const contextMeasures: readonly Measure[] = [
  defineMeasure({
    name: "missions",
    summary: "The mission goals that its subgoal brain holds or awaits.",
    uses: { context: Context },
    measure({ context }) {
      let count = 0;
      for (const { goal } of context.brain?.pursuits ?? []) count += +(goal.priority === Priority.Mission);
      return count;
    },
  }),
  defineMeasure({
    name: "runs",
    summary: "The child stacks that a subgoal has completed. In a child's `when` and finder, its parent's.",
    uses: { context: Context },
    measure: ({ context }) => context.runs,
  }),
  defineMeasure({
    name: "elapsed",
    summary: "Seconds since the action or subgoal began. It is 0 while that is being planned.",
    uses: { context: Context },
    measure: ({ context }) => context.elapsed,
  }),
  defineMeasure({
    name: "repeats",
    summary: "In a child's `when` and terms: how many times running its parent has just chosen it.",
    uses: { context: Context },
    measure: ({ context }) => context.repeats,
  }),
  defineMeasure({
    name: "foundLoot",
    summary: "1 if, since the subgoal began, the NPC has come on loot that its team did not know of.",
    uses: { teamMembers: TeamMembers, context: Context },
    measure({ teamMembers, context }, { world, eid }) {
      return +((world.tick - teamMembers.foundLootAt[eid]) * world.dt < context.elapsed);
    },
  }),
];
