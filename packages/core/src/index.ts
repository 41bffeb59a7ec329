/**
 * What every other package stands on: the bitECS world and its handles, the state that many read (position, body,
 * health, faction, intents), and the clock, random source, event log and spatial index that keep a run repeatable.
 */

export { WorkBudget } from "./budget.js";
export { Airborne } from "./components/airborne.js";
export { Attention, Detail, Observers, Possessed } from "./components/attention.js";
export { Bodies, DEFAULT_RADIUS, DEFAULT_SPEED, MAX_RADIUS, MAX_SPEED } from "./components/bodies.js";
export { type Crossing, Crossings } from "./components/crossings.js";
export { Crouching } from "./components/crouching.js";
export { Enmity, Factions } from "./components/factions.js";
export * from "./components/hosted.js";
export { Intent, Intents } from "./components/intents.js";
export { SightRules } from "./components/sight-rules.js";
export { Transforms } from "./components/transforms.js";
export { Life, Vitals } from "./components/vitals.js";
export {
  Arguments,
  asGiven,
  type Command,
  type CommandContext,
  CommandError,
  type CommandResult,
  LOUD_RATE,
  type RateLimit,
  ROLES,
  type Role,
  type Visibility,
} from "./definitions/command.js";
export type * from "./definitions/controls.js";
export * from "./definitions/define-event.js";
export * from "./definitions/definition.js";
export { type Area, type DebugView, type Overlay, type Shape, type Tone, through } from "./definitions/drawing.js";
export * from "./definitions/links.js";
export { type Column, zeroBytes } from "./ecs/columns.js";
export { type Columns, Component, columnsOf, type StoredComponent } from "./ecs/component.js";
export {
  type Entity,
  type EntityId,
  type Handle,
  NO_ENTITY,
  NO_HANDLE,
  resolveHandle,
  serialOf,
} from "./ecs/handle.js";
export { Query, queryOf } from "./ecs/query.js";
export { Random } from "./ecs/random.js";
export { SpawnOrder } from "./ecs/spawn-order.js";
export { Store } from "./ecs/store.js";
export type { StoreClasses, StoresOf } from "./ecs/stores.js";
export { defineSystem, PHASES, type Phase, type System } from "./ecs/system.js";
export { MAX_CAPACITY, type StoreClass, World, type WorldOptions, wholeTicks } from "./ecs/world.js";
export { type EventDetail, EventLog, type WorldEvent } from "./event-log.js";
export * from "./events.js";
export * as coreEvents from "./events.js";
export { retryWhileInUse } from "./file-retry.js";
export { FixedStep } from "./fixed-step.js";
export { type JobRunner, type Kernel, type KernelFactory, localJobs, Slab, sharedArray } from "./jobs.js";
export { Registry } from "./registry.js";
export { Digest } from "./saving/digest.js";
export { asIs, type Codec, type Loading, numberIn, Saving, type SharedTable } from "./saving/saving.js";
export { Capture, captureWorld, hashWorld, restoreWorld, shapeOf, type WorldState } from "./saving/world-state.js";
export { asUsage } from "./space/as-usage.js";
export * from "./space/game-space.js";
export { atan2, clamp, cos, DEGREE, higher, length, lower, power, sin, TAU, wrapAngle } from "./space/maths.js";
export type { MeshData } from "./space/mesh-data.js";
export {
  gap,
  NO_SURFACE,
  Overlaps,
  offsetFrom,
  type Place,
  type Point,
  type Point3,
  type PointTuple,
  placeAt,
  placeBetween,
  placeOf,
  pointText,
  separation,
  separationOf,
  tupleOf,
} from "./space/place.js";
export { Circle, findSlots, PointSet, type SpatialHash } from "./space/spatial-hash.js";
export { SpatialIndex } from "./space/spatial-index.js";
export { defused, printable } from "./text/printable.js";
export { didYouMean, suggest } from "./text/suggest.js";
export { outline, table } from "./text/table.js";
export * from "./text/usage-error.js";
export { POPULACE_VERSION } from "./version.js";
