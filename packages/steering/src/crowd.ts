import {
  atan2,
  Bodies,
  clamp,
  type Entity,
  length,
  SpatialIndex,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Collider, Terrain } from "@populace/navigation";
import { Contacts, LAST_RANK } from "./contacts.js";
import { ContextMap } from "./context-map.js";
import { Gait, Motion } from "./motion.js";
import { Neighbours } from "./neighbours.js";

/** A body looks as far as it goes in this time, within the two distances. */
const LOOK_SECONDS = 0.4;
const LOOK_METRES = [1, 3] as const;
/** Velocity closes on the wanted one over this time, or over this distance if that is less. */
const RESPONSE_SECONDS = 0.09;
const RESPONSE_METRES = 0.4;
/** A body at rest checks for overlaps only this often. */
const REST_CHECK_SECONDS = 0.25;
const STOPPED_SPEED = 0.2;

/** Steers every body among the others, and then moves them all. */
export class Crowd {
  readonly map: ContextMap;

  private readonly transforms: Transforms;
  private readonly bodies: Bodies;
  private readonly vitals: Vitals;
  private readonly index: SpatialIndex;
  private readonly terrain: Terrain;
  private readonly collider: Collider;
  private readonly motion: Motion;
  private readonly neighbours = new Neighbours();
  private readonly contacts: Contacts;
  // What steering decided, by entity. Nothing that steering reads changes until all have decided.
  private readonly stepX: Float64Array;
  private readonly stepY: Float64Array;
  private readonly nextRank: Float64Array;
  private readonly pushed: Uint8Array;
  /** The bodies that were steered in this tick. */
  private readonly active: Int32Array;
  private activeCount = 0;
  private largestRadius = 0;

  constructor(private readonly world: World) {
    const size = world.capacity + 1;
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.vitals = world.use(Vitals);
    this.index = world.use(SpatialIndex);
    this.terrain = world.use(Terrain);
    this.collider = world.use(Collider);
    this.motion = world.use(Motion);
    this.map = new ContextMap(this.transforms, this.bodies, this.motion, this.neighbours);
    this.contacts = new Contacts(world, this.bodies, this.motion, this.neighbours);
    this.stepX = new Float64Array(size);
    this.stepY = new Float64Array(size);
    this.nextRank = new Float64Array(size);
    this.pushed = new Uint8Array(size);
    this.active = new Int32Array(size);
  }

  steer(): void {
    const { index, bodies, motion, world } = this;
    const restTicks = world.ticks(REST_CHECK_SECONDS);
    this.largestRadius = bodies.largestRadius;
    this.activeCount = 0;
    // In the index's order, so that one body's neighbours are still in cache for the next.
    for (let slot = 0; slot < index.count; slot++) {
      const entity = index.entity[slot];
      if (bodies.speed[entity] === 0) continue;
      const atRest = motion.gait[entity] === Gait.Standing && bodies.vx[entity] === 0 && bodies.vy[entity] === 0;
      const undisturbed = motion.stirredAt[entity] < world.tick - 1 && motion.rank[entity] === LAST_RANK;
      if (atRest && undisturbed && (world.tick + (world.serial[entity] | 0)) % restTicks !== 0) continue;
      this.active[this.activeCount++] = entity;
      this.decide(entity);
    }
  }

  move(): void {
    const { bodies, motion, world } = this;
    const { x, y } = this.transforms;
    for (let i = 0; i < this.activeCount; i++) {
      const entity = this.active[i];
      const fromX = x[entity];
      const fromY = y[entity];
      if (this.stepX[entity] !== 0 || this.stepY[entity] !== 0) {
        this.collider.slide(entity, this.stepX[entity], this.stepY[entity]);
      }
      bodies.vx[entity] = (x[entity] - fromX) * world.tickRate;
      bodies.vy[entity] = (y[entity] - fromY) * world.tickRate;
      motion.rank[entity] = this.nextRank[entity];
      if (motion.gait[entity] !== Gait.Standing) this.turn(entity);
      if (this.pushed[entity] || motion.blocker[entity] || motion.leader[entity]) this.jostle(entity, fromX, fromY);
    }
  }

  /** Fills `map` for a body as it stands now, for drawing. Returns the direction chosen, or -1 if it wants none. */
  explain(entity: Entity): number {
    const grid = this.terrain.grids[this.transforms.grid[entity]];
    if (!grid || this.motion.gait[entity] === Gait.Standing || this.motion.wishSpeed[entity] === 0) return -1;
    this.gather(entity, this.lookOf(entity));
    const chosen = this.map.choose(entity, grid);
    return this.map.danger[0] === 0 ? 0 : chosen;
  }

  private decide(entity: Entity): void {
    const { bodies, motion, map, contacts, world } = this;
    const grid = this.terrain.grids[this.transforms.grid[entity]];
    const acts = this.vitals.canAct(entity);
    const speed = motion.gait[entity] === Gait.Standing ? 0 : motion.wishSpeed[entity];
    let velocityX = 0;
    let velocityY = 0;
    this.neighbours.count = 0;
    if (acts) this.gather(entity, speed > 0 ? this.lookOf(entity) : bodies.speed[entity] * world.dt + 0.2);
    if (speed > 0 && grid) {
      const slot = map.isClearAhead(entity) ? 0 : map.choose(entity, grid);
      velocityX = map.directionX[slot] * speed;
      velocityY = map.directionY[slot] * speed;
    }
    // A push is not momentum: one that is standing stops as soon as the push does.
    if (acts && (speed > 0 || motion.stirredAt[entity] < world.tick - 1)) {
      const response = Math.min(RESPONSE_SECONDS, RESPONSE_METRES / bodies.speed[entity]);
      const kept = Math.max(0, 1 - world.dt / response);
      velocityX += (bodies.vx[entity] - velocityX) * kept;
      velocityY += (bodies.vy[entity] - velocityY) * kept;
    }
    const stopped = speed === 0 && length(velocityX, velocityY) < STOPPED_SPEED;
    contacts.stepX = stopped ? 0 : velocityX * world.dt;
    contacts.stepY = stopped ? 0 : velocityY * world.dt;
    contacts.resolve(entity);
    this.stepX[entity] = contacts.stepX;
    this.stepY[entity] = contacts.stepY;
    this.nextRank[entity] = contacts.rank;
    this.pushed[entity] = +contacts.pushed;
    motion.blocker[entity] = contacts.blocker;
    motion.leader[entity] = contacts.leader;
  }

  private lookOf(entity: Entity): number {
    const speed = this.bodies.speed[entity];
    return Math.max(clamp(speed * LOOK_SECONDS, LOOK_METRES[0], LOOK_METRES[1]), 2 * speed * this.world.dt);
  }

  private gather(entity: Entity, look: number): void {
    const { index, bodies, neighbours, vitals } = this;
    const { grid } = this.transforms;
    const x = this.transforms.x[entity];
    const y = this.transforms.y[entity];
    const count = index.near(x, y, bodies.radius[entity] + this.largestRadius + look);
    neighbours.count = 0;
    for (let i = 0; i < count; i++) {
      const slot = index.found[i];
      const other = index.entity[slot];
      if (other === entity || bodies.radius[other] === 0 || grid[other] !== grid[entity]) continue;
      if (vitals.canAct(other)) neighbours.add(other, index.x[slot] - x, index.y[slot] - y);
    }
  }

  /** It faces the way it goes, unless it is barely moving or is being pushed back: then, the way it wants to go. */
  private turn(entity: Entity): void {
    const { bodies, motion } = this;
    if (motion.aimsUntil[entity] >= this.world.tick) return;
    const along = bodies.vx[entity] * motion.wishX[entity] + bodies.vy[entity] * motion.wishY[entity];
    const going = along > bodies.speed[entity] / 2;
    this.transforms.facing[entity] = atan2(
      going ? bodies.vy[entity] : motion.wishY[entity],
      going ? bodies.vx[entity] : motion.wishX[entity],
    );
  }

  private jostle(entity: Entity, fromX: number, fromY: number): void {
    const { motion } = this;
    const { tick } = this.world;
    const blocker = motion.blocker[entity];
    motion.jostledAt[entity] = tick;
    if (blocker && motion.insistsUntil[entity] >= tick) motion.stirredAt[blocker] = tick;
    if (!this.pushed[entity]) return;
    // Whoever makes room may ask the same of those behind.
    motion.insistsUntil[entity] = Math.max(motion.insistsUntil[entity], tick + 1);
    motion.stirredAt[entity] = tick;
    if (motion.gait[entity] !== Gait.Standing || motion.displaced[entity]) return;
    motion.displaced[entity] = 1;
    motion.postX[entity] = fromX;
    motion.postY[entity] = fromY;
  }
}
