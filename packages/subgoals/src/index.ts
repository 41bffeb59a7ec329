/**
 * The subgoal planner. It picks only the next step that looks most profitable, and that step plans its own contents when
 * its turn comes. An NPC holds several stacks of such steps at once: required above combat above mission.
 */

export * from "./events.js";
export * as subgoalsEvents from "./events.js";
export { Experience } from "./experience.js";
export type { Judgement, Terms } from "./explaining/judgement.js";
export type { BrainReport } from "./explaining/stack-report.js";
export type { Weighing } from "./explaining/why.js";
export { subgoalsFeature } from "./feature.js";
export { SubgoalPlanner } from "./planning/planner.js";
