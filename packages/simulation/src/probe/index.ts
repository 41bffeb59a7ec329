export { Level } from "./level.js";
export { type FaultGroup, playTrials, type TrialOptions } from "./probe.js";
export { scenarioText } from "./scenario-text.js";
export { type Reproduction, shrink } from "./shrink.js";
export { TRICKS } from "./tricks/all.js";
