import {
  Airborne,
  Attention,
  Bodies,
  Detail,
  type Entity,
  Life,
  NO_ENTITY,
  SpatialIndex,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { Collider, Surfaces } from "@populace/navigation";
import { Gait, Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { Contacts } from "./contacts.js";
import {
  Crowding,
  type CrowdTables,
  createTables,
  Decision,
  Field,
  Flag,
  PASSAGE_SHIFT,
  RECORD_WORDS,
  TURN_SHIFT,
} from "./records.js";
import { steeringKernel } from "./steerer.js";

/** A longer tick is taken in several steps, so that a crowd behaves alike at any tick rate. */
const LONGEST_STEP_SECONDS = 0.041;
/** A body chooses its direction this often; its speed and its contacts are worked out in every step. */
const CHOICE_SECONDS = 0.16;
/** A body at rest checks for overlaps only this often. */
const REST_CHECK_SECONDS = 0.25;
/** Right of way goes to the one with less far to go, but time under way counts too: a stream of short moves must not starve a long one. */
const RANK_METRES_PER_SECOND = 3;
const SLOTS_PER_JOB = 500;
/** With fewer bodies to steer than this, waking a worker takes longer than the work. */
const FEWEST_SHARED = 1500;
/** By `Gait`, and by `Stall`. */
const GAIT_FLAGS = Int32Array.of(0, Flag.Walking, Flag.Dodging);
const STALL_FLAGS = Int32Array.of(0, Flag.Stalled, Flag.Stalled | Flag.Impatient, Flag.Stalled | Flag.Gridlocked);

/** Steers every body among the others, on as many threads as there are, and then moves them all. */
export class Crowd extends Store {
  override readonly savedAs = "crowd";
  private readonly transforms = this.writes(Transforms);
  private readonly bodies = this.writes(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly index = this.writes(SpatialIndex);
  private readonly surfaces = this.reads(Surfaces);
  private readonly collider = this.writes(Collider);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.reads(Steering);
  private readonly attention = this.reads(Attention);
  private readonly airborne = this.reads(Airborne);
  private readonly contacts = this.writes(Contacts);

  private readonly substeps = Math.ceil(this.world.dt / LONGEST_STEP_SECONDS);
  private readonly stepsPerChoice = Math.round(CHOICE_SECONDS / (this.world.dt / this.substeps));
  readonly tables: CrowdTables = createTables(this.index, this.world.dt / this.substeps, this.stepsPerChoice);
  /** The bodies that were steered in this step, in serial order. */
  private readonly active = new Int32Array(this.world.capacity + 1);
  private activeCount = 0;
  /** Those that need no steering in this step, but keep going. */
  private readonly coasting = new Int32Array(this.world.capacity + 1);
  private coastingCount = 0;
  private solidsSeen = 0;
  private dormantSeen = 0;
  private surfacesSeen = -1;

  steer(substep = 0): void {
    const { index, surfaces, tables, world } = this;
    if (substep > 0 || index.isOutOfDate) index.rebuild();
    if (this.surfacesSeen !== surfaces.revision) {
      this.surfacesSeen = surfaces.revision;
      tables.surfaces = Array.from(surfaces.all, (surface) => surface?.shared);
      world.jobs.share(steeringKernel, tables);
    }
    if (this.dormantSeen !== index.dormantRevision) this.writeDormantRecords();
    this.writeRecords(world.tick * this.substeps + substep);
    if (this.activeCount === 0) return;
    const length =
      this.activeCount < FEWEST_SHARED ? index.count : Math.ceil((SLOTS_PER_JOB * index.count) / this.activeCount);
    const jobs: Float64Array[] = [];
    for (let first = 0; first < index.count; first += length) {
      jobs.push(Float64Array.of(first, Math.min(index.count, first + length), this.bodies.largestRadius));
    }
    world.jobs.run(steeringKernel, jobs);
  }

  move(): void {
    this.step();
    for (let substep = 1; substep < this.substeps; substep++) {
      this.steer(substep);
      this.step();
    }
  }

  override save(): { mayCoast: boolean } {
    return { mayCoast: this.solidsSeen === this.surfaces.solidRevision };
  }

  override restore({ mayCoast }: { mayCoast: boolean }): void {
    this.solidsSeen = mayCoast ? this.surfaces.solidRevision : -1;
  }

  private writeRecords(step: number): void {
    const { floats, integers } = this.tables;
    const { radius, speed, vx, vy } = this.bodies;
    const { gait, desiredX, desiredY, desiredSpeed, remaining, chaseTarget, driveX, driveY } = this.motion;
    const { turn, crowding, stalled, leader, bearsRightUntil, pushedAt, seniority, passage } = this.motion;
    const rankPerTick = RANK_METRES_PER_SECOND * this.world.dt;
    const { slotOf } = this.index;
    const { life } = this.vitals;
    const { detail } = this.attention;
    const { has: aloft } = this.airborne;
    const { surface } = this.transforms;
    const { tick, serial } = this.world;
    const { active, coasting, stepsPerChoice } = this;
    const restTicks = this.world.ticks(REST_CHECK_SECONDS) | 0;
    const members = this.index.awake();
    const { cruisesUntil } = this.steering;
    // What was clear of walls may not be, once something solid has appeared.
    const mayCoast = this.solidsSeen === this.surfaces.solidRevision;
    this.solidsSeen = this.surfaces.solidRevision;
    let activeCount = 0;
    let coastingCount = 0;
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const own = slotOf[entity] * RECORD_WORDS;
      const acts = life[entity] <= Life.Alive && aloft[entity] === 0;
      const number = serial[entity] & 0x3fffffff;
      const stands = gait[entity] === Gait.Standing;
      floats[own + Field.VelocityX] = vx[entity];
      floats[own + Field.VelocityY] = vy[entity];
      floats[own + Field.ContactRadius] = acts ? radius[entity] * this.motion.radiusShare(entity) : 0;
      integers[own + Field.Surface] = surface[entity];
      const passageFlags = passage[entity] << PASSAGE_SHIFT;
      integers[own + Field.Flags] = passageFlags;
      const atRest = stands && vx[entity] === 0 && vy[entity] === 0;
      if (speed[entity] === 0 || (atRest && (detail[entity] === Detail.Asleep || (tick + number) % restTicks !== 0)))
        continue;
      if (!acts) {
        this.halt(entity);
        continue;
      }
      // Others read these four, whether or not it is steered itself.
      floats[own + Field.DesiredX] = desiredX[entity];
      floats[own + Field.DesiredY] = desiredY[entity];
      floats[own + Field.Rank] = remaining[entity] - (tick - seniority[entity]) * rankPerTick;
      integers[own + Field.Serial] = number;
      const phase = (step + number) % stepsPerChoice;
      const isPushed = pushedAt[entity] >= tick - 2;
      if (crowding[entity] === Crowding.Coasting && phase > 0 && cruisesUntil[entity] > tick && !isPushed && mayCoast) {
        integers[own + Field.Flags] = Flag.Walking | passageFlags;
        coasting[coastingCount++] = entity;
        continue;
      }
      let flags = Flag.Active | GAIT_FLAGS[gait[entity]] | passageFlags;
      if (crowding[entity] !== Crowding.Near) flags |= Flag.Alone;
      // In a crush, gaps open and close quickly.
      if (phase === 0 || (leader[entity] !== NO_ENTITY && (phase & 1) === 0)) flags |= Flag.Choosing;
      if (isPushed) flags |= Flag.Pushed;
      if (flags & Flag.Walking)
        flags |= STALL_FLAGS[stalled[entity]] | (bearsRightUntil[entity] >= tick ? Flag.BearsRight : 0);
      integers[own + Field.Flags] = flags | (turn[entity] << TURN_SHIFT);
      integers[own + Field.ChaseTarget] = !stands && chaseTarget[entity] ? slotOf[chaseTarget[entity]] : -1;
      floats[own + Field.Radius] = radius[entity];
      floats[own + Field.DesiredSpeed] = stands ? 0 : desiredSpeed[entity];
      floats[own + Field.Remaining] = remaining[entity];
      floats[own + Field.DriveX] = driveX[entity];
      floats[own + Field.DriveY] = driveY[entity];
      floats[own + Field.TopSpeed] = speed[entity];
      active[activeCount++] = entity;
    }
    this.activeCount = activeCount;
    this.coastingCount = coastingCount;
  }

  /** The dormant stand still, so all but these two fields stay 0. */
  private writeDormantRecords(): void {
    const { index } = this;
    const { floats, integers } = this.tables;
    const { has: aloft } = this.airborne;
    this.dormantSeen = index.dormantRevision;
    for (let slot = index.firstDormant; slot < index.firstDormant + index.dormantSlots; slot++) {
      const entity = index.entity[slot];
      floats[slot * RECORD_WORDS + Field.ContactRadius] =
        this.vitals.canAct(entity) && !aloft[entity] ? this.bodies.radius[entity] : 0;
      integers[slot * RECORD_WORDS + Field.Surface] = this.transforms.surface[entity];
    }
  }

  private halt(entity: Entity): void {
    this.bodies.vx[entity] = 0;
    this.bodies.vy[entity] = 0;
    this.motion.halt(entity);
  }

  private step(): void {
    const { decisionFloats, decisionIntegers, dt } = this.tables;
    const { x, y, facing } = this.transforms;
    const { vx, vy, climbing } = this.bodies;
    const { gait, turn, crowding, driveX, driveY, leader, blocker, aimsUntil } = this.motion;
    const { slotOf, entity: entityIn } = this.index;
    const { active, activeCount, transforms } = this;
    const { tick } = this.world;
    for (let i = 0; i < this.coastingCount; i++) {
      const entity = this.coasting[i];
      transforms.move(entity, x[entity] + driveX[entity] * dt, y[entity] + driveY[entity] * dt);
    }
    let touching = 0;
    for (let i = 0; i < activeCount; i++) {
      const entity = active[i];
      const own = slotOf[entity] * RECORD_WORDS;
      const velocityX = decisionFloats[own + Decision.DriveX];
      const velocityY = decisionFloats[own + Decision.DriveY];
      driveX[entity] = velocityX;
      driveY[entity] = velocityY;
      if (decisionIntegers[own + Decision.InTheOpen] === 1 && climbing[entity] === 0) {
        transforms.move(entity, x[entity] + velocityX * dt, y[entity] + velocityY * dt);
        vx[entity] = velocityX;
        vy[entity] = velocityY;
      } else {
        this.slide(entity);
      }
      turn[entity] = decisionIntegers[own + Decision.Turn];
      crowding[entity] = decisionIntegers[own + Decision.Crowding];
      const leaderSlot = decisionIntegers[own + Decision.Leader];
      const blockerSlot = decisionIntegers[own + Decision.Blocker];
      leader[entity] = leaderSlot < 0 ? NO_ENTITY : entityIn[leaderSlot];
      blocker[entity] = blockerSlot < 0 ? NO_ENTITY : entityIn[blockerSlot];
      if (gait[entity] !== Gait.Standing && aimsUntil[entity] < tick)
        facing[entity] = decisionFloats[own + Decision.Facing];
      active[touching] = entity;
      touching += +(decisionIntegers[own + Decision.ContactCount] > 0);
    }
    this.contacts.resolve(this.tables, active, touching);
  }

  private slide(entity: Entity): void {
    const { x, y } = this.transforms;
    const { driveX, driveY } = this.motion;
    const { dt } = this.tables;
    const fromX = x[entity];
    const fromY = y[entity];
    if (driveX[entity] !== 0 || driveY[entity] !== 0)
      this.collider.slide(entity, driveX[entity] * dt, driveY[entity] * dt);
    this.bodies.vx[entity] = (x[entity] - fromX) / dt;
    this.bodies.vy[entity] = (y[entity] - fromY) / dt;
  }
}
