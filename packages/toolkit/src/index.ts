/** What needs Node: worlds from disk, the worker pool, saves and recordings, serving with them, and checking and testing folders. */
export {
  ContentError,
  type Diagnostic,
  type Feature,
  formatDiagnostic,
} from "@populace/content";
export type { WorldEvent } from "@populace/core";
export type { EntitySummary, PathAnswer, PlanReport, Reply, Simulation } from "@populace/simulation";
export { check } from "./check.js";
export { type ClusterPlan, openCluster } from "./cluster-plan.js";
export { curbHeapGrowth } from "./heap.js";
export * from "./maps.js";
export {
  type OpenOptions,
  openEmptyWorld,
  openRecording,
  openSave,
  openWorld,
  type WorldSettings,
} from "./open-world.js";
export * from "./scenarios.js";
export * from "./schema.js";
export { fallBackFrom } from "./serving/find-autosaves.js";
export { type LogFormat, openLog } from "./serving/log.js";
export { type ServedWorld, serveWorld } from "./serving/serve-world.js";
export { plainCause } from "./storage/atomic-write.js";
export { inputFiles, isOneOf } from "./storage/input-files.js";
export { checkOutputs } from "./storage/output-files.js";
export { RecordedTest } from "./storage/recorded-test.js";
export { record } from "./storage/recording-file.js";
export { RecordingFolder } from "./storage/recording-folder.js";
export { encodeSave } from "./storage/save-format.js";
export { SaveFolder, saveWorld } from "./storage/saves.js";
export { setAside } from "./storage/set-aside.js";
export { looksStored } from "./storage/stored-file.js";
export { answerScenarios, type PlanOptions, planOnce } from "./trials.js";
export { POPULACE_VERSION } from "./version.js";
