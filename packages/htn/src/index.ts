/**
 * The hierarchical task network brain. Compounds are decomposed depth first into a plan of primitives, a slice at a
 * time, and a plan with a lower traversal record interrupts the one that is running.
 */
export { Decomposition, Outcome } from "./decomposition.js";
export { type Compound, Domain } from "./domain.js";
export type { CompoundReport } from "./domain-commands.js";
export * from "./events.js";
export * as htnEvents from "./events.js";
export type { SearchStep } from "./explaining/explain.js";
export type { PlanProgress } from "./explaining/why.js";
export { htnFeature } from "./feature.js";
export { HtnBrain } from "./htn-brain.js";
export { HTNComponent } from "./htn-component.js";
export { type PlanReport, planOnce } from "./plan-once.js";
export { Planner } from "./planner.js";
