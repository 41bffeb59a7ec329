import { addEntity, createWorld, type World as EcsWorld, removeEntity } from "bitecs";
import { EventLog } from "../event-log.js";
import { removedEvent } from "../events.js";
import { Arena, type JobRunner, localJobs, sharedArray } from "../jobs.js";
import { type Entity, type Handle, ID_SPAN, NO_ENTITY, resolveHandle } from "./handle.js";
import { Random } from "./random.js";
import { SpawnOrder } from "./spawn-order.js";
import { Stores } from "./stores.js";
import { TouchLog } from "./touch-log.js";

export type StoreClass<S extends object = object> = new (world: World) => S;

export interface WorldOptions {
  readonly seed?: number;
  readonly tickRate?: number;
  /** The most entities that can exist at once. Component arrays never grow. */
  readonly capacity?: number;
  readonly jobs?: JobRunner;
  /** Milliseconds, for profiling alone. */
  readonly now?: () => number;
}

export const MAX_CAPACITY = ID_SPAN - 1;

/** As `World.ticks`, for a kernel, which has no world. */
export function wholeTicks(seconds: number, tickRate: number): number {
  return Math.max(0, Math.ceil(seconds * tickRate - 1e-6));
}

export class World {
  readonly ecs: EcsWorld = createWorld();
  readonly seed: number;
  readonly tickRate: number;
  /** Seconds in one tick. */
  readonly dt: number;
  readonly capacity: number;
  readonly jobs: JobRunner;
  readonly now: () => number;
  readonly random: Random;
  /** The memory of its components' columns. */
  readonly arena: Arena = new Arena();
  readonly stores: Stores = new Stores(this);
  /** Called while an entity that is to be destroyed still has all its components. */
  beforeDestroy: ((entity: Entity) => void) | undefined;
  /** Replaced only by `EventLog.moveTo`. */
  events: EventLog = new EventLog(this);
  /** By entity: its place in spawn order from 1, which is also its public id. 0 for an id not in use. */
  readonly serial: Float64Array;
  readonly names: (string | undefined)[] = [];
  /** By entity: the id of its prototype. */
  readonly prototypes: string[] = [];
  /**
   * By entity: goes up whenever its health, life, task or glyph may have changed, so that watchers need look only
   * then. Every event counts; a change without one calls `touch`. It is no part of the run's state.
   */
  readonly statusRevision: Int32Array;
  /** Whose `statusRevision` has gone up of late. An entity that the spatial index has at rest moves or turns only with a touch. */
  readonly touches: TouchLog;
  /** Ticks run so far, counting the one under way. */
  tick = 0;
  /** True while the systems run. */
  isTicking = false;
  /** The last public id given out. */
  spawned = 0;
  /** No array indexed by entity has been used past this. */
  highestEntity: Entity = 0;

  private readonly bySerial = new Map<number, Entity>();
  private readonly byName = new Map<string, Entity>();
  private readonly order: SpawnOrder;

  constructor({ seed = 0, tickRate = 30, capacity = 16_384, jobs = localJobs(), now = () => 0 }: WorldOptions = {}) {
    if (!(tickRate > 0 && Number.isFinite(tickRate))) throw new RangeError(`a tick rate of ${tickRate} is not above 0`);
    if (!(capacity <= MAX_CAPACITY)) throw new RangeError(`a world holds at most ${MAX_CAPACITY} entities`);
    this.seed = seed;
    this.tickRate = tickRate;
    this.dt = 1 / tickRate;
    this.capacity = capacity;
    this.jobs = jobs;
    this.now = now;
    this.serial = sharedArray(Float64Array, capacity + 1);
    this.statusRevision = new Int32Array(capacity + 1);
    // With more touches than entities to catch up on, a watcher does better to look at them all.
    this.touches = new TouchLog(capacity + 1);
    this.order = new SpawnOrder(this.serial);
    this.random = new Random(seed, this.serial);
  }

  /** Seconds since the world began. */
  get time(): number {
    return this.tick / this.tickRate;
  }

  get population(): number {
    return this.bySerial.size;
  }

  /** The whole number of ticks that lasts at least `seconds`. */
  ticks(seconds: number): number {
    return wholeTicks(seconds, this.tickRate);
  }

  /** True in one of every `period` ticks. Entities take turns, so that their work is spread out. */
  isDue(entity: Entity, period: number): boolean {
    return (this.tick + this.serial[entity]) % period === 0;
  }

  /** This world's own instance of a store, for code that runs between ticks. */
  use<S extends object>(type: StoreClass<S>): S {
    return this.stores.get(type);
  }

  create(prototype = "", name?: string): Entity {
    if (this.population >= this.capacity) throw new RangeError(`the world is full: it holds ${this.capacity} entities`);
    if (name !== undefined && this.byName.has(name)) throw new RangeError(`an entity is already called "${name}"`);
    const entity = addEntity(this.ecs);
    this.highestEntity = Math.max(this.highestEntity, entity);
    this.serial[entity] = ++this.spawned;
    this.names[entity] = name;
    this.prototypes[entity] = prototype;
    this.random.draws[entity] = 0;
    this.bySerial.set(this.spawned, entity);
    if (name !== undefined) this.byName.set(name, entity);
    this.order.set(entity, 1);
    this.touch(entity);
    return entity;
  }

  destroy(entity: Entity): void {
    if (this.serial[entity] === 0) return;
    this.beforeDestroy?.(entity);
    // A store is made after the stores it uses, so a brain stops while the body it drives is still there.
    const { all } = this.stores;
    for (let i = all.length - 1; i >= 0; i--) all[i].forget?.(entity);
    this.events.emit(removedEvent, entity);
    const name = this.names[entity];
    if (name !== undefined) this.byName.delete(name);
    this.bySerial.delete(this.serial[entity]);
    this.serial[entity] = 0;
    this.names[entity] = undefined;
    this.order.set(entity, 0);
    removeEntity(this.ecs, entity);
  }

  /** Every entity, in serial order. The array is reused: copy it before a loop that creates or destroys any. */
  entities(): Int32Array {
    return this.order.entities();
  }

  touch(entity: Entity): void {
    this.statusRevision[entity]++;
    this.touches.add(entity);
  }

  handle(entity: Entity): Handle {
    return (this.serial[entity] * ID_SPAN + entity) as Handle;
  }

  /** The entity, or `NO_ENTITY` once it has been removed. */
  resolve(handle: Handle): Entity {
    return resolveHandle(this.serial, handle);
  }

  /** Looks an entity up by name, or else by public id. */
  find(nameOrId: string): Entity {
    const id = /^#?\d+$/.test(nameOrId) ? Number(nameOrId.replace("#", "")) : 0;
    return this.byName.get(nameOrId) ?? this.bySerial.get(id) ?? NO_ENTITY;
  }

  /** How an entity is named to people. */
  label(entity: Entity): string {
    return this.names[entity] ?? `${this.prototypes[entity]} ${this.serial[entity]}`;
  }

  withId(id: number): Entity {
    return this.bySerial.get(id) ?? NO_ENTITY;
  }
}
