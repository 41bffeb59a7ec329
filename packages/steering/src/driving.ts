import {
  Airborne,
  Bodies,
  Component,
  Crossings,
  type Entity,
  gap,
  length,
  SpatialIndex,
  Transforms,
  Vitals,
} from "@populace/core";
import { AgentProfiles, ANY_FLOOR, Collider, type Mouth, Navigation, Portals } from "@populace/navigation";
import { Obstacles } from "./following/obstacles.js";
import { REACH_METRES } from "./kernel/heading.js";
import { LinkQueues } from "./links/link-queues.js";
import { Gait, Motion, Stall } from "./motion.js";
import { Steering } from "./steering.js";

/** To the crowd, a driven body always has this far to go. */
const REMAINING_METRES = 3;
/** It has the right of way of a move that began this long ago, which is longer than any walker waits. */
const SENIORITY_SECONDS = 600;
/** It steps round others only if a strip this long, and this many of its radii to each side, is clear. */
const STEP_ROUND_METRES = 3;
const STEP_ROUND_RADII = 4;
/** It takes a portal by coming this near to an end, and a large body from further. */
const PORTAL_METRES = 0.5;
/** A link leads somewhere if its ends are further apart in the plane than this, and no more than so many times its `metres`. */
const UPRIGHT_METRES = 0.3;
const FURTHEST_JUMP_SHARE = 3;
/** Heading along is within 60°. */
const ALONG_COSINE = 0.5;

/** A held direction, as from a key or a stick. It takes the place of a move, until an order takes its place. */
export class Driving extends Component {
  readonly savedAs = "driving";
  private readonly bodies = this.reads(Bodies);
  private readonly navigation = this.reads(Navigation);
  private readonly portals = this.reads(Portals);
  private readonly crossings = this.reads(Crossings);
  private readonly linkQueues = this.writes(LinkQueues);
  private readonly vitals = this.reads(Vitals);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly airborne = this.reads(Airborne);
  private readonly spatialIndex = this.writes(SpatialIndex);
  private readonly transforms = this.reads(Transforms);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly obstacles = this.writes(Obstacles);
  private readonly collider = this.reads(Collider);

  /** A unit vector. */
  private readonly directionX = this.floats("directionX");
  private readonly directionY = this.floats("directionY");
  /** The share of its top speed. */
  private readonly throttle = this.floats("throttle");

  /** A vector shorter than 1 goes that much slower, and a longer one no faster. (0, 0) stops. */
  hold(entity: Entity, dx: number, dy: number): void {
    this.steering.remove(entity);
    // Scaled first, or the square of a huge or tiny part would leave the range of a double.
    const scale = Math.max(Math.abs(dx), Math.abs(dy));
    // To stop or to turn away is to leave a link's queue.
    const along = (dx / scale) * this.directionX[entity] + (dy / scale) * this.directionY[entity];
    if (!(along >= ALONG_COSINE)) this.linkQueues.remove(entity);
    if (scale === 0) {
      this.remove(entity);
      return;
    }
    const size = length(dx / scale, dy / scale);
    this.add(entity);
    this.directionX[entity] = dx / scale / size;
    this.directionY[entity] = dy / scale / size;
    this.throttle[entity] = Math.min(1, scale * size);
  }

  /** The direction that it holds, times its throttle. */
  heldBy(entity: Entity): [dx: number, dy: number] {
    const throttle = this.throttle[entity];
    return this.has[entity] ? [this.directionX[entity] * throttle, this.directionY[entity] * throttle] : [0, 0];
  }

  run(): void {
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (this.steering.ordered[entity] || !this.vitals.canAct(entity)) this.remove(entity);
      else if (this.bodies.speed[entity] > 0 && !this.airborne.has[entity] && !this.crossings.has[entity])
        this.walk(entity);
    }
  }

  private walk(entity: Entity): void {
    const { motion } = this;
    const mouth = this.portals.hasAny ? this.takePortal(entity) : undefined;
    this.spatialIndex.wake(entity);
    motion.gait[entity] = Gait.Walking;
    motion.chaseTarget[entity] = 0;
    motion.stalled[entity] = this.hasRoomToStepRound(entity) ? Stall.None : Stall.Impatient;
    motion.displaced[entity] = 0;
    motion.remaining[entity] = REMAINING_METRES;
    motion.seniority[entity] = this.world.tick - this.world.ticks(SENIORITY_SECONDS);
    motion.desiredX[entity] = this.directionX[entity];
    motion.desiredY[entity] = this.directionY[entity];
    motion.desiredSpeed[entity] = this.clearsTheWay(entity) ? 0 : this.bodies.speed[entity] * this.throttle[entity];
    if (mouth) this.linkQueues.standAt(entity, mouth, true);
  }

  /** Nothing leads a driven body back to its line, so a step aside before a doorway would make it miss the door. */
  private hasRoomToStepRound(entity: Entity): boolean {
    const toX = this.transforms.x[entity] + this.directionX[entity] * STEP_ROUND_METRES;
    const toY = this.transforms.y[entity] + this.directionY[entity] * STEP_ROUND_METRES;
    return this.collider.canWalk(entity, toX, toY, ANY_FLOOR, STEP_ROUND_RADII * this.bodies.radius[entity]);
  }

  /** Returns the mouth of a link, if it is to wait there. */
  private takePortal(entity: Entity): Mouth | undefined {
    const agent = this.agentProfiles.of(entity);
    const reach = Math.max(PORTAL_METRES, this.bodies.radius[entity] * Math.SQRT2);
    const mouth = this.portals
      .openTo(agent, this.transforms.placeOf(entity), reach)
      .find((each) => this.enters(entity, each, reach) && this.navigation.fitsThrough(agent, each.portal));
    if (mouth?.portal.isLink) return mouth;
    if (mouth) this.steering.crossPortal(entity, mouth.far);
    return undefined;
  }

  /**
   * A link that leads somewhere in the plane is taken by heading along it. Any other, and a portal, is taken by stepping onto
   * it: one that was that near already has just come through, and must step off first.
   */
  private enters(entity: Entity, mouth: Mouth, reach: number): boolean {
    const { world, bodies, transforms } = this;
    const { portal, near, far, metres } = mouth;
    const across = gap(near, far);
    // One that is crossed faster than by running leads out of sight, and the way that it lies tells a player nothing.
    if (portal.isLink && across > UPRIGHT_METRES && across <= FURTHEST_JUMP_SHARE * metres) {
      const along = (far.x - near.x) * this.directionX[entity] + (far.y - near.y) * this.directionY[entity];
      return along >= ALONG_COSINE * across;
    }
    const before = {
      x: transforms.x[entity] - bodies.vx[entity] * world.dt,
      y: transforms.y[entity] - bodies.vy[entity] * world.dt,
    };
    return gap(near, before) > reach || this.linkQueues.mouthOf(entity) === mouth;
  }

  /** Opens, climbs, pries or smashes what it walks into, if it is able to. */
  private clearsTheWay(entity: Entity): boolean {
    const probe = this.bodies.radius[entity] / 2 + REACH_METRES;
    const ahead = this.collider.fixtureAhead(entity, this.directionX[entity] * probe, this.directionY[entity] * probe);
    return this.obstacles.getPast(entity, ahead);
  }
}
