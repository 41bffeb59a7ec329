/**
 * What every other package stands on: the bitECS world and its handles, the state that many read (position, body,
 * health, faction, intents), and the clock, random source, event log and spatial index that keep a run repeatable.
 */
export { Airborne } from "./airborne.js";
export { Attention, Detail, Observers, Possessed } from "./attention.js";
export { Bodies, DEFAULT_RADIUS, DEFAULT_SPEED, MAX_RADIUS, MAX_SPEED } from "./bodies.js";
export { WorkBudget } from "./budget.js";
export type { Column } from "./columns.js";
export {
  Arguments,
  asGiven,
  type Command,
  type CommandContext,
  CommandError,
  type CommandResult,
  ROLES,
  type Role,
  type Visibility,
} from "./command.js";
export { Component, type StoredComponent } from "./component.js";
export type * from "./controls.js";
export * from "./core-events.js";
export * as coreEvents from "./core-events.js";
export { Crouching } from "./crouching.js";
export * from "./define-event.js";
export * from "./definition.js";
export { Digest } from "./digest.js";
export type { Area, DebugView, Overlay, Shape, Tone } from "./drawing.js";
export { type EventDetail, EventLog, type WorldEvent } from "./events.js";
export { Enmity, Factions } from "./factions.js";
export { retryWhileInUse } from "./file-retry.js";
export { FixedStep } from "./fixed-step.js";
export { type Entity, type EntityId, type Handle, NO_ENTITY, NO_HANDLE, serialOf } from "./handle.js";
export * from "./hosted.js";
export { Intent, Intents } from "./intents.js";
export { type JobRunner, type Kernel, type KernelFactory, localJobs, Slab, sharedArray } from "./jobs.js";
export { atan2, clamp, cos, DEGREE, length, power, sin, TAU, wrapAngle } from "./maths.js";
export { gap, NO_SURFACE, Overlaps, type Place, type Point, placeOf } from "./place.js";
export { printable } from "./printable.js";
export { Query, queryOf } from "./query.js";
export { Random } from "./random.js";
export { Registry } from "./registry.js";

export { asIs, type Codec, type Loading, numberIn, Saving, type SharedTable } from "./saving.js";

export * from "./space.js";
export { Circle, findSlots, PointSet, type SpatialHash } from "./spatial-hash.js";
export { SpatialIndex } from "./spatial-index.js";
export { Store } from "./store.js";
export type { StoreClasses, StoresOf } from "./stores.js";
export { didYouMean, suggest } from "./suggest.js";
export { defineSystem, PHASES, type Phase, type System } from "./system.js";
export { outline, table } from "./table.js";
export { Transforms } from "./transforms.js";
export * from "./usage-error.js";
export { POPULACE_VERSION } from "./version.js";
export { Life, Vitals } from "./vitals.js";
export { MAX_CAPACITY, type StoreClass, World, type WorldOptions } from "./world.js";
export { captureWorld, hashWorld, restoreWorld, shapeOf, type WorldState } from "./world-state.js";
