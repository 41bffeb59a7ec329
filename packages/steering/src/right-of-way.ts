import { type Bodies, type Entity, NO_ENTITY, type World } from "@populace/core";
import { Gait, type Motion, Stall } from "./motion.js";
import type { Neighbours } from "./neighbours.js";

/** A queue keeps these gaps, which soak up a shove before it can ripple back. */
const QUEUE_GAP_METRES = 0.05;
const QUEUE_SECONDS = 0.15;
/** Someone is in a body's lane when nearer its middle than this share of their two radii. */
const LANE_SHARE = 0.85;
/** One with right of way leans on the other at up to this speed, and no deeper in a tick than this share of their radii. */
const LEAN_SPEED = 2.5;
const LEAN_SHARE = 0.12;
const DEEPEST_SHARE = 0.25;
const BRAKING_SECONDS = 0.1;
/** Within this gap, a body is up against the other. */
const TOUCH_METRES = 0.3;

/**
 * Decides how fast a body may go at those in its lane. One that is behind waits; of two who face each other, the one
 * with less way to go presses on, and the other waits to be pushed aside or back. So no two ever push against each
 * other, and a jam always has someone who is getting out of it.
 */
export class RightOfWay {
  /** From the last call: the walker that it waits for, and the standing body that it is up against. */
  leader: Entity = NO_ENTITY;
  blocker: Entity = NO_ENTITY;

  constructor(
    private readonly world: World,
    private readonly dt: number,
    private readonly bodies: Bodies,
    private readonly motion: Motion,
    private readonly neighbours: Neighbours,
  ) {}

  paceAlong(entity: Entity, directionX: number, directionY: number, speed: number): number {
    const { bodies, motion, neighbours } = this;
    const { dt } = this;
    let pace = speed;
    this.leader = NO_ENTITY;
    this.blocker = NO_ENTITY;
    for (let i = 0; i < neighbours.count; i++) {
      const dx = neighbours.dx[i];
      const dy = neighbours.dy[i];
      const other = neighbours.entity[i];
      const touching = bodies.radius[entity] + bodies.radius[other];
      const gap = Math.sqrt(neighbours.distanceSquared[i]) - touching;
      // However fast the two, and whatever a wall makes of their steps, neither centre gets past the other.
      if (dx * directionX + dy * directionY > 0)
        pace = Math.min(pace, (Math.max(0, gap) / 2 + DEEPEST_SHARE * touching) / dt);
      const walks = motion.gait[other] === Gait.Walking;
      const lane = walks ? touching * LANE_SHARE : touching;
      const leastAhead = Math.sqrt(Math.max(0, neighbours.distanceSquared[i] - lane * lane));
      // Hemmed in, a body that veers only slides along the wall, into whoever it meant to avoid.
      const hemmedIn = motion.stalled[entity] && dx * motion.wishX[entity] + dy * motion.wishY[entity] > leastAhead;
      if (dx * directionX + dy * directionY <= leastAhead && !(hemmedIn && this.opposes(entity, other))) continue;

      const leaving = Math.max(0, bodies.vx[other] * directionX + bodies.vy[other] * directionY);
      const waits = walks && this.waitsFor(entity, other, dx, dy);
      const allowed = waits
        ? leaving + (gap - QUEUE_GAP_METRES) / Math.max(QUEUE_SECONDS, 2 * dt)
        : leaving + Math.min(LEAN_SPEED, (LEAN_SHARE * touching) / dt) + gap / Math.max(BRAKING_SECONDS, 2 * dt);
      if (waits && allowed < pace) this.leader = other;
      if (!walks && gap < TOUCH_METRES) this.blocker = other;
      pace = Math.max(0, Math.min(pace, allowed));
    }
    return pace;
  }

  private opposes(entity: Entity, other: Entity): boolean {
    const { gait, wishX, wishY } = this.motion;
    return gait[other] === Gait.Walking && wishX[entity] * wishX[other] + wishY[entity] * wishY[other] < -0.5;
  }

  private waitsFor(entity: Entity, other: Entity, dx: number, dy: number): boolean {
    const { gait, wishX, wishY, remaining, stalled } = this.motion;
    if (gait[entity] !== Gait.Walking || other === this.motion.quarry[entity]) return gait[entity] !== Gait.Walking;
    const isBehind = wishX[other] * dx + wishY[other] * dy > 0;
    // Three or more can each be behind the next, and then only the way left can settle it.
    const isPushed = this.motion.stirredAt[other] >= this.world.tick - 2;
    if (isBehind && (stalled[entity] !== Stall.Gridlocked || isPushed)) return true;
    const { serial } = this.world;
    return (
      remaining[other] < remaining[entity] || (remaining[other] === remaining[entity] && serial[other] < serial[entity])
    );
  }
}
