/**
 * The schedule brain. Rules pick a type of thing to do, overrides turn that into a schedule, and its tasks run in order
 * until it is done, one fails, or a condition that it lists comes true.
 */

export * from "./events.js";
export * as schedulesEvents from "./events.js";
export type { ScheduleProgress } from "./explaining/progress.js";
export type { Finding } from "./explaining/why.js";
export { schedulesFeature } from "./feature.js";
