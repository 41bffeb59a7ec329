/** All that the installed package exports. Every name here is kept for good. */

export type { LogEntry } from "@populace/embedding";
export * from "./browser.js";
export { createSimulation } from "./create.js";
export { type DebugServer, serve } from "./debug-server.js";
export {
  type CheckOptions,
  check,
  type OpenOptions,
  openSimulation,
  record,
  type TestOptions,
  type TestResult,
  testWorlds,
} from "./files.js";
export type { ServeOptions } from "./serve-options.js";
