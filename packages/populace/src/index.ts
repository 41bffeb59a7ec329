/** The public face of the installed package: open, check and try out worlds and prototypes on Node. */
export { ContentError, type Diagnostic, formatDiagnostic } from "@populace/content";
export type { WorldEvent } from "@populace/core";
export type { EntitySummary, PathAnswer, PlanReport, Reply, Simulation } from "@populace/simulation";
export { check } from "./check.js";
export { type OpenOptions, openWorld } from "./open-world.js";
export { answerScenarios, type PlanOptions, planOnce } from "./trials.js";
