import { type Bodies, cos, type Entity, NO_ENTITY, sin, type World } from "@populace/core";
import { Gait, type Motion } from "./motion.js";
import type { Neighbours } from "./neighbours.js";

/** One with right of way leans on another at up to this speed, and never deeper than this share of their radii. */
const LEAN_SPEED = 2;
const LEAN_SHARE = 0.09;
/** Bodies that overlap part at up to this speed. */
const PARTING_SPEED = 3;
/** Overlaps this slight are left alone, so that a settled crowd is quite still. */
const REST_METRES = 0.02;
const TOUCH_METRES = 0.2;
/** Each body that a push passes through adds this to the rank, so a push never comes back round. */
const RANK_STEP = 0.01;
/** The rank of a body with nowhere to go. */
export const LAST_RANK = 1e9;
const GOLDEN_ANGLE = 2.399963;

/**
 * Trims a body's step so that it does not walk into another. Every body works from where all stood at the start of
 * the tick and changes only its own step, so the order in which they are taken does not matter.
 */
export class Contacts {
  // The step to trim, and afterwards the result.
  stepX = 0;
  stepY = 0;
  rank = 0;
  blocker: Entity = NO_ENTITY;
  leader: Entity = NO_ENTITY;
  /** Someone with right of way is pushing it. */
  pushed = false;

  // Each limit says: go no further than `room` along this unit vector.
  private readonly normalX: Float64Array;
  private readonly normalY: Float64Array;
  private readonly room: Float64Array;
  private limits = 0;

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    private readonly motion: Motion,
    private readonly neighbours: Neighbours,
  ) {
    this.normalX = new Float64Array(neighbours.entity.length);
    this.normalY = new Float64Array(neighbours.entity.length);
    this.room = new Float64Array(neighbours.entity.length);
  }

  resolve(entity: Entity): void {
    const { bodies, motion, neighbours, world } = this;
    const stride = Math.abs(this.stepX) + Math.abs(this.stepY);
    this.rank = motion.gait[entity] === Gait.Walking ? motion.remaining[entity] : LAST_RANK;
    this.blocker = NO_ENTITY;
    this.leader = NO_ENTITY;
    this.pushed = false;
    this.limits = 0;
    for (let i = 0; i < neighbours.count; i++) {
      const other = neighbours.entity[i];
      const touching = bodies.radius[entity] + bodies.radius[other];
      const reach =
        touching + TOUCH_METRES + stride + (Math.abs(bodies.vx[other]) + Math.abs(bodies.vy[other])) * world.dt;
      if (neighbours.distanceSquared[i] < reach * reach) this.limit(entity, other, i, touching);
    }
    if (this.limits > 0) this.trim();
  }

  private limit(entity: Entity, other: Entity, neighbour: number, touching: number): void {
    const { bodies, motion, neighbours } = this;
    const { dt, serial, tick } = this.world;
    const distance = Math.sqrt(neighbours.distanceSquared[neighbour]);
    let normalX = neighbours.dx[neighbour] / distance;
    let normalY = neighbours.dy[neighbour] / distance;
    if (distance < 1e-6) {
      const angle = (serial[entity] + serial[other]) * GOLDEN_ANGLE;
      const side = serial[entity] < serial[other] ? 1 : -1;
      normalX = side * cos(angle);
      normalY = side * sin(angle);
    }
    const gap = distance - touching;
    const theirStep = (bodies.vx[other] * normalX + bodies.vy[other] * normalY) * dt;
    const isNear = gap < TOUCH_METRES;
    const isAhead = motion.wishX[entity] * normalX + motion.wishY[entity] * normalY > 0;
    const walks = motion.gait[entity] === Gait.Walking;
    const theyWalk = motion.gait[other] === Gait.Walking;
    let room: number;
    if (this.leansOn(other, entity)) {
      const towardsMe = theyWalk && motion.wishX[other] * normalX + motion.wishY[other] * normalY < -0.3;
      room = gap + Math.min(0, theirStep);
      if (isNear && (towardsMe || isAhead)) this.leader = other;
      if (room < 0 && (towardsMe || theirStep < 0)) {
        this.pushed = true;
        this.rank = Math.min(this.rank, motion.rank[other] + RANK_STEP);
      }
    } else if (this.leansOn(entity, other)) {
      room = gap + Math.min(LEAN_SPEED * dt, LEAN_SHARE * touching);
    } else if (walks || motion.stirredAt[entity] === tick - 1) {
      room = gap + Math.min(0, theirStep);
    } else {
      // Neither has right of way, so each takes half the room, or gives half the overlap.
      const share = bodies.speed[other] === 0 ? 1 : 0.5;
      room = theyWalk ? Math.max(0, gap) : gap > 0 ? gap * share : Math.min(0, gap + REST_METRES) * share;
      if (room > -1e-3 && room < 0) room = 0;
    }
    if (isNear && !theyWalk && (isAhead || !walks) && (!this.blocker || gap < 0)) this.blocker = other;
    this.normalX[this.limits] = normalX;
    this.normalY[this.limits] = normalY;
    this.room[this.limits++] = Math.max(room, -Math.max(PARTING_SPEED, bodies.speed[entity]) * dt);
  }

  /** Whether `first` has right of way over `second`. Over one that stands, it has only if it insists. */
  private leansOn(first: Entity, second: Entity): boolean {
    const { rank, gait, insistsUntil } = this.motion;
    const { serial, tick } = this.world;
    if (rank[first] >= LAST_RANK || this.bodies.speed[second] === 0) return false;
    if (gait[second] === Gait.Standing && insistsUntil[first] < tick) return false;
    return rank[first] < rank[second] || (rank[first] === rank[second] && serial[first] < serial[second]);
  }

  /** Takes the limits in turn until they all hold. Where they conflict, it ends between them. */
  private trim(): void {
    const { normalX, normalY, room, limits } = this;
    for (let pass = 0; pass < 4; pass++) {
      let broken = 0;
      let backX = 0;
      let backY = 0;
      for (let i = 0; i < limits; i++) {
        const excess = this.stepX * normalX[i] + this.stepY * normalY[i] - room[i];
        if (excess <= 1e-9) continue;
        broken++;
        backX += normalX[i] * excess;
        backY += normalY[i] * excess;
        if (pass === 3) continue;
        this.stepX -= normalX[i] * excess;
        this.stepY -= normalY[i] * excess;
      }
      if (broken === 0) return;
      if (pass < 3) continue;
      this.stepX -= backX / (broken + 1);
      this.stepY -= backY / (broken + 1);
    }
  }
}
