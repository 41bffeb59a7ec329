/** A simulation as a game's own program sees it: its units, its ids, its definitions and its bitECS world. It runs anywhere. */
export { createPathfinder, createPlanner, type Pathfinder, type Plan, type Planner } from "./alone.js";
export type { Attachment, Bindings } from "./attachment.js";
export type { Column } from "./columns.js";
export type { Controls, EntityChange, EntityState, GridOptions, SoundKind, SpawnOptions } from "./controls.js";
export { type CreateOptions, checkOptions, createSimulation, embed, type SimulationOptions } from "./create.js";
export {
  type ActingNpc,
  type Definition,
  defineCommand,
  defineCondition,
  defineConsideration,
  defineMeasure,
  defineOperator,
  isDefinition,
  type Npc,
  type PlanningNpc,
  type Status,
  type StopReason,
} from "./definitions.js";
export type { EventFields, GameEvent } from "./events.js";
export { type Field, field, type Key } from "./fields.js";
export { featuresOf } from "./game-feature.js";
export type { Path, PathOptions } from "./paths.js";
export type { ServeSettings } from "./serve-settings.js";
export { type Reply, type Simulation, workingsOf } from "./simulation.js";
export { type Point, Space, type SpaceOptions } from "./space.js";
export { listOfText, only, UsageError } from "./usage-error.js";
export type { EntityId, Value, Values } from "./values.js";
