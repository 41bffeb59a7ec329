import { Bodies, cos, type Entity, Factions, length, SpatialIndex, Store, sin, Transforms } from "@populace/core";
import { Collider } from "@populace/navigation";
import { areEnemies } from "../enemies.js";
import { Gait, Motion, Passage } from "../motion.js";
import { type CrowdTables, Decision, RECORD_WORDS } from "./records.js";

/** Each round pushes the bodies apart a few times over, and then applies the pushes, which walls may cut short. */
const ROUNDS = 2;
const SWEEPS = 2;
/** Bodies that overlap part at up to this speed, or their own if that is more. */
const PARTING_SPEED = 4;
/** Two at rest may overlap this much, so that a settled crowd is quite still. */
const REST_METRES = 0.03;
/** In m/s. Above 0, so that two who overlap are parted even if neither advances. */
const LEAST_ADVANCE = 1e-4;
const GOLDEN_ANGLE = 2.399963;

/** Pushes apart the bodies that have stepped into each other. A push moves a body but gives it no momentum. */
export class Contacts extends Store {
  private readonly index = this.writes(SpatialIndex);
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.writes(Bodies);
  private readonly factions = this.reads(Factions);
  private readonly motion = this.writes(Motion);
  private readonly collider = this.writes(Collider);

  private readonly pushX = new Float64Array(this.world.capacity + 1);
  private readonly pushY = new Float64Array(this.world.capacity + 1);
  private readonly isPushed = new Uint8Array(this.world.capacity + 1);
  private readonly pushed = new Int32Array(this.world.capacity + 1);
  private pushedCount = 0;

  /** `touching` lists the bodies that have contacts, in an order that is part of the repeatable state. */
  resolve({ decisionIntegers, dt }: CrowdTables, touching: Int32Array, count: number): void {
    const { slotOf, entity: entityIn } = this.index;
    for (let round = 0; round < ROUNDS; round++) {
      for (let sweep = 0; sweep < SWEEPS; sweep++) {
        for (let i = 0; i < count; i++) {
          const entity = touching[sweep & 1 ? count - 1 - i : i];
          const own = slotOf[entity] * RECORD_WORDS;
          for (let contact = 0; contact < decisionIntegers[own + Decision.ContactCount]; contact++) {
            this.separate(entity, entityIn[decisionIntegers[own + Decision.FirstContact + contact]]);
          }
        }
        if (this.pushedCount === 0) return;
      }
      this.applyPushes(dt);
    }
  }

  private separate(entity: Entity, other: Entity): void {
    const { pushX, pushY } = this;
    const { x, y } = this.transforms;
    const { radius } = this.bodies;
    const { motion } = this;
    const { gait } = motion;
    const bothStand = gait[entity] === Gait.Standing && gait[other] === Gait.Standing;
    const touching = radius[entity] * motion.radiusShare(entity) + radius[other] * motion.radiusShare(other);
    const apart = touching - (bothStand ? REST_METRES : 0);
    let dx = x[other] + pushX[other] - x[entity] - pushX[entity];
    let dy = y[other] + pushY[other] - y[entity] - pushY[entity];
    if (dx * dx + dy * dy >= apart * apart) return;
    const distance = length(dx, dy);
    const overlap = apart - distance;
    if (overlap < 2e-3) return;
    if (distance > 1e-6) {
      dx /= distance;
      dy /= distance;
    } else {
      const { serial } = this.world;
      dx = cos((serial[entity] + serial[other]) * GOLDEN_ANGLE);
      dy = sin((serial[entity] + serial[other]) * GOLDEN_ANGLE);
    }
    const isStandoff =
      (motion.passage[entity] | motion.passage[other]) & Passage.Driven && areEnemies(this.factions, entity, other);
    const mine = isStandoff ? this.advance(entity, dx, dy) : this.inverseMass(entity, other);
    const theirs = isStandoff ? this.advance(other, -dx, -dy) : this.inverseMass(other, entity);
    const share = overlap / (mine + theirs);
    if (mine > 0) this.push(entity, other, -dx * mine * share, -dy * mine * share);
    if (theirs > 0) this.push(other, entity, dx * theirs * share, dy * theirs * share);
  }

  /** How far one body is moved by another: a small one more than a large, and a standing one only if the other insists. */
  private inverseMass(entity: Entity, other: Entity): number {
    const { gait, insistsUntil } = this.motion;
    const { radius, speed } = this.bodies;
    const holdsGround =
      gait[entity] === Gait.Standing && gait[other] !== Gait.Standing && insistsUntil[other] < this.world.tick;
    return speed[entity] === 0 || holdsGround ? 0 : 1 / (radius[entity] * radius[entity]);
  }

  /** How fast a body drives itself along a direction. Two that each give way by this much cannot shove each other. */
  private advance(entity: Entity, dx: number, dy: number): number {
    const { driveX, driveY } = this.motion;
    return this.bodies.speed[entity] === 0 ? 0 : Math.max(LEAST_ADVANCE, driveX[entity] * dx + driveY[entity] * dy);
  }

  private push(entity: Entity, by: Entity, dx: number, dy: number): void {
    const { motion } = this;
    const { tick } = this.world;
    this.pushX[entity] += dx;
    this.pushY[entity] += dy;
    if (this.isPushed[entity] === 0) this.pushed[this.pushedCount++] = entity;
    this.isPushed[entity] = 1;
    this.index.wake(entity);
    motion.pushedAt[entity] = tick;
    if (motion.insistsUntil[by] < tick) return;
    // Whoever makes room may ask the same of those behind, and will want its place back.
    motion.insistsUntil[entity] = Math.max(motion.insistsUntil[entity], Math.min(tick + 2, motion.insistsUntil[by]));
    if (motion.gait[entity] !== Gait.Standing || motion.displaced[entity]) return;
    motion.displaced[entity] = motion.displaced[by] || motion.returning[by] + 1;
    motion.postX[entity] = this.transforms.x[entity];
    motion.postY[entity] = this.transforms.y[entity];
  }

  private applyPushes(dt: number): void {
    const { bodies, pushX, pushY } = this;
    const { x, y } = this.transforms;
    for (let i = 0; i < this.pushedCount; i++) {
      const entity = this.pushed[i];
      const most = (Math.max(PARTING_SPEED, bodies.speed[entity]) * dt) / ROUNDS;
      const scale = Math.min(1, most / length(pushX[entity], pushY[entity]));
      const fromX = x[entity];
      const fromY = y[entity];
      this.collider.slide(entity, pushX[entity] * scale, pushY[entity] * scale);
      bodies.vx[entity] += (x[entity] - fromX) / dt;
      bodies.vy[entity] += (y[entity] - fromY) / dt;
      pushX[entity] = 0;
      pushY[entity] = 0;
      this.isPushed[entity] = 0;
    }
    this.pushedCount = 0;
  }
}
