/** A simulation as a game's own program sees it: its units, its ids, its definitions and its bitECS world. It runs anywhere. */

export {
  defineCondition,
  defineConsideration,
  defineMeasure,
  defineOperator,
  type Npc,
  type Status,
  type StopReason,
} from "@populace/behavior";
export { type Caller, defineCommand, field, type Key } from "@populace/content";
export {
  type Controls,
  type Definition,
  defineEvent,
  type EntityChange,
  type EntityId,
  type EntityState,
  type Field,
  type GameComponentType as ComponentType,
  type GameControls,
  type GamePath as Path,
  type GamePoint as Point,
  type GameValue as Value,
  type GameValues as Values,
  type GridOptions,
  isDefinition,
  listOfText,
  type MeshOptions,
  only,
  type PathOptions,
  type Phase,
  type SoundKind,
  Space,
  type SpaceOptions,
  type SpawnOptions,
  Transforms as Position,
  UsageError,
  Vitals as Health,
} from "@populace/core";
export { HTNComponent } from "@populace/htn";
export {
  defineDamageRule,
  defineGameComponent as defineComponent,
  defineGameSystem as defineSystem,
  defineSightRule,
  type Hit,
} from "@populace/simulation";
export { Steering } from "@populace/steering";
export type { Attachment, Bindings } from "./attachment.js";
export type { Column } from "./columns.js";
export { type CreateOptions, checkOptions, createSimulation, embed, type SimulationOptions } from "./create.js";
export * from "./define-accounts.js";
export { defineListener } from "./define-listener.js";
export type { EventFields, GameEvent } from "./events.js";
export { featuresOf } from "./game-feature.js";
export type { Identity } from "./identity.js";
export { createPlanner, type Plan, type Planner } from "./planner.js";
export type { LogEntry, ServeSettings } from "./serve-settings.js";
export { type Reply, type Simulation, workingsOf } from "./simulation.js";
