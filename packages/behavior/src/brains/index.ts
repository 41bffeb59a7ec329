export type { BatchCodec, BrainBatch } from "./brain.js";
export { Brain, BrainKind, NEVER } from "./brain.js";
export { Brains } from "./brains.js";
export { runsChildBrain } from "./child-brain-operator.js";
export { defineBrain } from "./define-brain.js";
export { brainsFeature } from "./feature.js";
export { perform, type StoredTaskList, TaskList } from "./task-list.js";
