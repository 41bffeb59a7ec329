import { defineMeasure, type Measure } from "@populace/behavior";
import type { World } from "@populace/core";
import { TeamMembers } from "@populace/tactics";
import { Priority } from "./action-table.js";
import type { Mind, Step } from "./mind.js";

/** What the brain's own measures read. Whoever tests a formula sets it first. */
export class Context {
  mind: Mind | undefined;
  runs = 0;
  elapsed = 0;
  repeats = 0;

  enter(step: Step | undefined, world: World): void {
    this.runs = step?.runs ?? 0;
    this.elapsed = step?.startedAt ? (world.tick - step.startedAt) * world.dt : 0;
    this.repeats = 0;
  }

  /** So that another brain's formulas find nothing left over. */
  leave(world: World): void {
    this.mind = undefined;
    this.enter(undefined, world);
  }
}

export const contextMeasures: readonly Measure[] = [
  defineMeasure("missions", "The mission goals that its subgoal brain holds or awaits.", ({ world }) => {
    let count = 0;
    for (const { goal } of world.use(Context).mind?.pursuits ?? []) count += +(goal.priority === Priority.Mission);
    return count;
  }),
  defineMeasure(
    "runs",
    "The child stacks that a subgoal has completed. In a child's `when` and finder, its parent's.",
    ({ world }) => world.use(Context).runs,
  ),
  defineMeasure(
    "elapsed",
    "Seconds since the action or subgoal began. It is 0 while that is being planned.",
    ({ world }) => world.use(Context).elapsed,
  ),
  defineMeasure(
    "repeats",
    "In a child's `when` and terms: how many times running its parent has just chosen it.",
    ({ world }) => world.use(Context).repeats,
  ),
  defineMeasure(
    "foundLoot",
    "1 if, since the subgoal began, the NPC has come on loot that its team did not know of.",
    ({ world, entity }) => {
      return +((world.tick - world.use(TeamMembers).foundLootAt[entity]) * world.dt < world.use(Context).elapsed);
    },
  ),
];
