import {
  atan2,
  Bodies,
  clamp,
  type Entity,
  length,
  NO_ENTITY,
  SpatialIndex,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Collider, Terrain } from "@populace/navigation";
import { Contacts, MOST_CONTACTS } from "./contacts.js";
import { ContextMap } from "./context-map.js";
import { Gait, Motion } from "./motion.js";
import { Neighbours } from "./neighbours.js";
import { RightOfWay } from "./right-of-way.js";

/** A longer tick is taken in several steps, so that a crowd behaves alike at any tick rate. */
const LONGEST_STEP_SECONDS = 0.041;
/** A body looks as far as it goes in this time, within the two distances. */
const LOOK_SECONDS = 0.4;
const LOOK_METRES = [1, 3] as const;
/** Velocity closes on the wanted one over this time, or over this distance if that is less. */
const RESPONSE_SECONDS = 0.09;
const RESPONSE_METRES = 0.4;
/** A body at rest checks for overlaps only this often. */
const REST_CHECK_SECONDS = 0.25;
const STOPPED_SPEED = 0.2;
/** Allows for pushes, in choosing who may touch whom. */
const CONTACT_MARGIN_METRES = 0.1;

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
  private readonly rightOfWay: RightOfWay;
  private readonly contacts: Contacts;
  /** The bodies that were steered in this tick. */
  private readonly active: Int32Array;
  private readonly substeps: number;
  /** Seconds in one substep. */
  private readonly dt: number;
  private activeCount = 0;
  private largestRadius = 0;

  constructor(private readonly world: World) {
    this.substeps = Math.ceil(world.dt / LONGEST_STEP_SECONDS);
    this.dt = world.dt / this.substeps;
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.vitals = world.use(Vitals);
    this.index = world.use(SpatialIndex);
    this.terrain = world.use(Terrain);
    this.collider = world.use(Collider);
    this.motion = world.use(Motion);
    this.contacts = new Contacts(world, this.dt);
    this.map = new ContextMap(this.transforms, this.bodies, this.motion, this.neighbours);
    this.rightOfWay = new RightOfWay(world, this.dt, this.bodies, this.motion, this.neighbours);
    this.active = new Int32Array(world.capacity + 1);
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
      if (atRest && (world.tick + (world.serial[entity] | 0)) % restTicks !== 0) continue;
      this.active[this.activeCount++] = entity;
      this.decide(entity);
    }
  }

  move(): void {
    this.step();
    for (let substep = 1; substep < this.substeps; substep++) {
      this.index.rebuild();
      this.steer();
      this.step();
    }
  }

  private step(): void {
    const { bodies, motion, active } = this;
    const { x, y } = this.transforms;
    let touching = 0;
    for (let i = 0; i < this.activeCount; i++) {
      const entity = active[i];
      const fromX = x[entity];
      const fromY = y[entity];
      if (motion.driveX[entity] !== 0 || motion.driveY[entity] !== 0) {
        this.collider.slide(entity, motion.driveX[entity] * this.dt, motion.driveY[entity] * this.dt);
      }
      bodies.vx[entity] = (x[entity] - fromX) / this.dt;
      bodies.vy[entity] = (y[entity] - fromY) / this.dt;
      if (motion.gait[entity] !== Gait.Standing) this.turn(entity);
      if (this.contacts.count[entity] > 0) active[touching++] = entity;
    }
    this.contacts.resolve(active, touching);
  }

  /** Fills `map` for a body as it stands now, for drawing. Returns the direction chosen, or -1 if it wants none. */
  explain(entity: Entity): number {
    const grid = this.terrain.grids[this.transforms.grid[entity]];
    if (!grid || this.motion.gait[entity] === Gait.Standing || this.motion.wishSpeed[entity] === 0) return -1;
    this.gather(entity, this.lookOf(entity));
    const isClear = !this.bearsRight(entity) && this.map.isClearAhead(entity);
    const chosen = this.map.choose(entity, grid, this.bearsRight(entity));
    return isClear ? 0 : chosen;
  }

  private decide(entity: Entity): void {
    const { bodies, motion, map, rightOfWay } = this;
    const grid = this.terrain.grids[this.transforms.grid[entity]];
    const acts = this.vitals.canAct(entity);
    const wanted = motion.gait[entity] === Gait.Standing ? 0 : motion.wishSpeed[entity];
    let driveX = 0;
    let driveY = 0;
    this.neighbours.count = 0;
    if (acts) this.gather(entity, wanted > 0 ? this.lookOf(entity) : 2 * CONTACT_MARGIN_METRES);
    if (wanted > 0 && grid) {
      const bearsRight = this.bearsRight(entity);
      const slot = !bearsRight && map.isClearAhead(entity) ? 0 : map.choose(entity, grid, bearsRight);
      driveX = map.directionX[slot] * wanted;
      driveY = map.directionY[slot] * wanted;
    }
    const kept = Math.max(0, 1 - this.dt / Math.min(RESPONSE_SECONDS, RESPONSE_METRES / bodies.speed[entity]));
    driveX += (motion.driveX[entity] - driveX) * kept;
    driveY += (motion.driveY[entity] - driveY) * kept;

    const speed = length(driveX, driveY);
    const moves = acts && speed > (wanted > 0 ? 0 : STOPPED_SPEED);
    const pace = moves ? rightOfWay.paceAlong(entity, driveX / speed, driveY / speed, speed) : 0;
    motion.driveX[entity] = moves ? (driveX * pace) / speed : 0;
    motion.driveY[entity] = moves ? (driveY * pace) / speed : 0;
    motion.leader[entity] = moves ? rightOfWay.leader : NO_ENTITY;
    motion.blocker[entity] = moves ? rightOfWay.blocker : NO_ENTITY;
    this.listContacts(entity, pace);
  }

  private listContacts(entity: Entity, pace: number): void {
    const { bodies, neighbours, contacts } = this;
    const { dt } = this;
    let count = 0;
    for (let i = 0; i < neighbours.count && count < MOST_CONTACTS; i++) {
      const other = neighbours.entity[i];
      const closing = pace + Math.abs(bodies.vx[other]) + Math.abs(bodies.vy[other]);
      const reach = bodies.radius[entity] + bodies.radius[other] + CONTACT_MARGIN_METRES + closing * dt;
      if (neighbours.distanceSquared[i] < reach * reach) contacts.others[entity * MOST_CONTACTS + count++] = other;
    }
    contacts.count[entity] = count;
  }

  private bearsRight(entity: Entity): boolean {
    return this.motion.bearsRightUntil[entity] >= this.world.tick && this.motion.gait[entity] === Gait.Walking;
  }

  private lookOf(entity: Entity): number {
    const speed = this.bodies.speed[entity];
    return Math.max(clamp(speed * LOOK_SECONDS, LOOK_METRES[0], LOOK_METRES[1]), 2 * speed * this.dt);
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
}
