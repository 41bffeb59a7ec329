export { runScenario, type ScenarioFailure, type ScenarioRun } from "./run.js";
