import { Bodies, type Entity, Store, Transforms } from "@populace/core";
import { Collider, Surfaces } from "@populace/navigation";
import { PATIENCE_SECONDS } from "../kernel/heading.js";
import { Motion, Stall } from "../motion.js";
import { Stage, Steering } from "../steering.js";
import { Detours } from "./detours.js";
import { Jams } from "./jams.js";
import { Routing } from "./routing.js";
import { Shaking } from "./shaking.js";
import { Squeezing } from "./squeezing.js";
import { StandingRoom } from "./standing-room.js";

const PROGRESS_METRES = 0.3;
/** Pushed back further than this, a body earns progress again by making up the ground. */
const SETBACK_METRES = 1;
const INSIST_SECONDS = 0.7;
const REPATH_SECONDS = 1.5;
const STUCK_SECONDS = 4.5;
/** However well the queue moves, a body that gets no nearer for this long gives up. */
const STARVED_SECONDS = 120;
/** How long a pursuer with no room at its target waits before it tries again. */
const WAIT_FOR_ROOM_SECONDS = 0.6;

/** A walker tries this many times to get round a settled crowd to a nearer place, a few of its radii each time. */
const MAX_SKIRTS = 6;
const SKIRT_RADII = 3;
/** Ground is open if nothing solid is this near. */
const OPEN_GROUND_METRES = 3;
const HEAD_ON = -0.8;
const ROOM_TO_CIRCLE_METRES = 5;
/** Going back to its post may displace another, and that one a third. The third does not insist, which ends the chain. */
const MAX_RETURNING = 3;

/** Notices a move that is getting nowhere, and decides why: the goal is taken, someone is in the way, or it is stuck. */
export class StuckDetector extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly surfaces = this.reads(Surfaces);
  private readonly collider = this.reads(Collider);
  private readonly squeezing = this.writes(Squeezing);
  private readonly room = this.reads(StandingRoom);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly routing = this.writes(Routing);
  private readonly detours = this.writes(Detours);
  private readonly shaking = this.writes(Shaking);
  private readonly jams = this.writes(Jams);

  private readonly patience = this.world.ticks(PATIENCE_SECONDS);
  private readonly repathAfter = this.world.ticks(REPATH_SECONDS);
  private readonly stuckAfter = this.world.ticks(STUCK_SECONDS);
  private readonly starvedAfter = this.world.ticks(STARVED_SECONDS);

  /** Starts counting afresh, as for a new move. */
  reset(entity: Entity): void {
    this.steering.milestone[entity] = Infinity;
    this.steering.best[entity] = Infinity;
    this.noteProgress(entity);
  }

  /** Time spent on a door, or on dodging, is not time stuck. */
  noteProgress(entity: Entity): void {
    this.steering.flowAt[entity] = this.world.tick;
    this.steering.progressAt[entity] = this.world.tick;
  }

  /** Whether the body has been slowed enough for it to deal with whatever it touches. */
  isSlowed(entity: Entity): boolean {
    return this.world.tick - this.steering.progressAt[entity] >= this.patience;
  }

  /** Called after the bodies have moved, for each one that is walking a path. This may end the move. */
  review(entity: Entity): void {
    const { steering, motion } = this;
    const { tick } = this.world;
    const remaining = motion.remaining[entity];
    const step = Math.min(PROGRESS_METRES, this.bodies.speed[entity] * PATIENCE_SECONDS * 0.5);
    if (remaining < steering.best[entity] - step) {
      steering.best[entity] = remaining;
      steering.bestAt[entity] = tick;
    }
    if (remaining < steering.milestone[entity] - step) {
      steering.milestone[entity] = remaining;
      this.noteProgress(entity);
    } else if (remaining > steering.milestone[entity] + SETBACK_METRES) {
      steering.milestone[entity] = remaining - SETBACK_METRES;
      if (motion.pushedAt[entity] === tick) steering.flowAt[entity] = tick;
    }
    const leader = motion.leader[entity];
    if (leader) {
      steering.flowAt[entity] = Math.max(steering.flowAt[entity], steering.flowAt[leader]);
      steering.queuedAt[entity] = tick;
      this.noteOpposition(entity, leader);
    }

    const blocker = motion.blocker[entity];
    if (leader || blocker) this.noteHeldUp(entity, leader, blocker);
    else if (this.shaking.has[entity]) this.shaking.watch(entity, false);
    if (blocker && this.isAtEdgeOfGroup(entity)) {
      steering.arrive(entity);
      return;
    }
    const pressing = motion.stalled[entity] >= Stall.Impatient || motion.insistsUntil[entity] >= tick;
    if (blocker && pressing && this.meetBlocker(entity, blocker)) return;
    const stalled = tick - steering.flowAt[entity];
    if (stalled >= this.stuckAfter || tick - steering.bestAt[entity] >= this.starvedAfter)
      steering.end(entity, "stuck");
    else if (motion.stalled[entity] >= Stall.Impatient && this.findsBlockingBody(entity)) this.routing.ask(entity);
    else if (stalled > 0 && stalled % this.repathAfter === 0 && !steering.straight[entity]) this.routing.ask(entity);
  }

  /** Whether it only slides to and fro round those who fill the floor at its goal. That counts as progress, but gets no nearer. */
  private isAtEdgeOfGroup(entity: Entity): boolean {
    const { steering, room } = this;
    const isStale = this.world.tick - steering.bestAt[entity] >= this.patience;
    if (!isStale || steering.target[entity] || steering.keepNear[entity] || this.motion.returning[entity]) return false;
    return room.isWayTaken(entity) && room.isPacked(entity);
  }

  private noteHeldUp(entity: Entity, leader: Entity, blocker: Entity): void {
    const { steering, shaking, world } = this;
    const isStale = world.tick - steering.bestAt[entity] >= this.patience;
    if (steering.straight[entity] && !shaking.has[entity] && !this.jams.isWaiting(entity)) {
      // Most bodies that are held up are in a brawl in the open, where there is neither another way nor a wall to shake against.
      if (!isStale || !world.isDue(entity, this.patience >> 1 || 1)) return;
      if (this.surfaces.fits(this.transforms.placeOf(entity), OPEN_GROUND_METRES)) return;
    }
    if (this.jams.noteWaiting(entity)) this.routing.ask(entity);
    // An order presses on, which is how a player gets through its friends. So does a step back to a post.
    const pressesOn = steering.ordered[entity] || this.motion.returning[entity];
    const isBlocked = isStale && !pressesOn && (blocker !== 0 || !this.squeezing.makesRoom(leader, entity));
    if (isBlocked || shaking.has[entity]) shaking.watch(entity, isBlocked);
  }

  /** It goes by the least that was ever left, since sliding to and fro in front of a blocking body counts as progress. */
  private findsBlockingBody(entity: Entity): boolean {
    const ticks = this.world.tick - this.steering.bestAt[entity];
    const isDue = ticks >= this.repathAfter && ticks % this.patience === 0 && !this.steering.asking[entity];
    return isDue && this.detours.noteBlockingBodies(entity);
  }

  private isAboutToGiveUp(entity: Entity): boolean {
    return 2 * (this.world.tick - this.steering.flowAt[entity]) >= this.stuckAfter;
  }

  /** A queue for a door is left to wait. Streams that block each other all bear right, and so circle past one another. */
  private noteOpposition(entity: Entity, leader: Entity): void {
    const { desiredX, desiredY, opposedAt, bearsRightUntil } = this.motion;
    const { tick } = this.world;
    const alike = desiredX[entity] * desiredX[leader] + desiredY[entity] * desiredY[leader];
    const opposes = alike < 0;
    const isPressing = this.isSlowed(entity) || this.squeezing.isUnderWay(entity) || this.squeezing.isUnderWay(leader);
    const lastResort = this.isAboutToGiveUp(entity);
    if (lastResort || (alike < HEAD_ON && isPressing)) this.squeezing.offer(entity, leader, lastResort);
    opposedAt[entity] = opposes ? tick : Math.max(opposedAt[entity], opposedAt[leader]);
    const isJammed = this.isSlowed(entity) && opposedAt[entity] > 0 && tick - opposedAt[entity] < this.repathAfter;
    if (!isJammed || bearsRightUntil[entity] > tick) return;
    // In a corridor there is no way round, and bearing right would only press everyone against the walls.
    const toX = this.transforms.x[entity] - desiredY[entity] * ROOM_TO_CIRCLE_METRES;
    const toY = this.transforms.y[entity] + desiredX[entity] * ROOM_TO_CIRCLE_METRES;
    if (!this.collider.isWalledOff(entity, toX, toY)) bearsRightUntil[entity] = tick + this.patience;
  }

  /** Deals with a standing body in the way. Returns true if the walker has arrived or set off round it. */
  private meetBlocker(entity: Entity, blocker: Entity): boolean {
    const { steering, motion, world } = this;
    const givesWay = motion.returning[entity] >= MAX_RETURNING;
    if (this.isSlowed(entity) && (givesWay || this.room.isWayTaken(entity))) {
      if (!givesWay && this.skirt(entity)) return true;
      steering.arrive(entity);
      if (steering.stage[entity] === Stage.Holding) {
        steering.resumeAt[entity] = world.tick + world.ticks(WAIT_FOR_ROOM_SECONDS);
      }
      return true;
    }
    if (this.squeezing.makesRoom(blocker, entity)) {
      this.squeezing.offer(entity, blocker, this.isAboutToGiveUp(entity));
      motion.insistsUntil[entity] = world.tick + world.ticks(INSIST_SECONDS);
    }
    return false;
  }

  /** Sets off round the edge of those who stand in the way, if there is room to. */
  private skirt(entity: Entity): boolean {
    const { steering, motion, world } = this;
    if (steering.skirts[entity] >= MAX_SKIRTS || this.room.isPacked(entity)) return false;
    const { x, y } = this.transforms;
    const radius = this.bodies.radius[entity];
    const first = steering.skirtSide[entity] || (world.serial[entity] % 2 === 0 ? 1 : -1);
    for (const side of [first, -first]) {
      const toX = x[entity] - motion.desiredY[entity] * side * SKIRT_RADII * radius;
      const toY = y[entity] + motion.desiredX[entity] * side * SKIRT_RADII * radius;
      if (this.room.isOccupied(entity, toX, toY, -radius / 2) || !this.collider.canWalk(entity, toX, toY, radius / 2))
        continue;
      steering.skirts[entity]++;
      steering.skirtSide[entity] = side;
      steering.skirtsUntil[entity] = world.tick + world.ticks((2 * SKIRT_RADII * radius) / this.bodies.speed[entity]);
      return true;
    }
    return false;
  }
}
