export { checkScenario } from "./check.js";
export { runScenario, type ScenarioFailure, type ScenarioRun } from "./run.js";
