import { Bodies, type Entity, placeAt, Store, Transforms } from "@populace/core";
import { ANY_FLOOR, Collider, Nearness } from "@populace/navigation";
import { JamMemory } from "../jam-memory.js";
import { PATIENCE_SECONDS } from "../kernel/heading.js";
import { Pass } from "../kernel/kernel.js";
import { REPATH_SECONDS, Trouble } from "../kernel/progress.js";
import { Gait, Motion, Stall } from "../motion.js";
import { Passes } from "../passes.js";
import { Stage, Steering } from "../steering.js";
import { Detours } from "./detours.js";
import { Jams } from "./jams.js";
import { Routing } from "./routing.js";
import { Shaking } from "./shaking.js";
import { Squeezing } from "./squeezing.js";
import { StandingRoom } from "./standing-room.js";

const INSIST_SECONDS = 0.7;
/** Outside a room that its group has not filled, a walker presses on for so long at the front, and for so long in all. */
const PRESSING_IN_SECONDS = 4;
const LONGEST_OUTSIDE_SECONDS = 20;
/** A walker that has got no nearer for this long asks those who stand in its way to make room. */
const TRYING_ROUND_SECONDS = 3;
/** How long a pursuer with no room at its target waits before it tries again. */
const WAIT_FOR_ROOM_SECONDS = 0.6;

/** A walker tries this many times to get round a settled crowd to a nearer place, a few of its radii each time. */
const MAX_SKIRTS = 6;
const SKIRT_RADII = 3;
/** Going back to its post may displace another, and that one a third. The third does not insist, which ends the chain. */
const MAX_RETURNING = 3;

/** Notices a move that is getting nowhere, and decides why: the goal is taken, someone is in the way, or it is stuck. */
export class StuckDetector extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly collider = this.reads(Collider);
  private readonly nearness = this.reads(Nearness);
  private readonly squeezing = this.writes(Squeezing);
  private readonly room = this.reads(StandingRoom);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly routing = this.writes(Routing);
  private readonly detours = this.writes(Detours);
  private readonly shaking = this.writes(Shaking);
  private readonly jams = this.writes(Jams);
  private readonly jamMemory = this.writes(JamMemory);
  private readonly passes = this.writes(Passes);

  private readonly patience = this.world.ticks(PATIENCE_SECONDS);
  private readonly repathAfter = this.world.ticks(REPATH_SECONDS);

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
    return this.passes.kernel.heading.isSlowed(entity);
  }

  /** Called after the bodies have moved, with the walkers that did not cruise. This may end their moves. */
  review(walkers: Int32Array): void {
    if (walkers.length === 0) return;
    const { listed, marks } = this.passes.tables;
    const { stalled, gait } = this.motion;
    const { has: shakes } = this.shaking;
    listed.set(walkers);
    this.passes.run(Pass.Progress, walkers.length);
    const jammed: Entity[] = [];
    for (let i = 0; i < walkers.length; i++) {
      const entity = walkers[i];
      const troubles = marks[i];
      if ((troubles | shakes[entity]) === 0 && stalled[entity] < Stall.Impatient) continue;
      if (gait[entity] !== Gait.Walking) continue;
      this.seeTo(entity, troubles);
      if (troubles & Trouble.Jam && this.steering.stage[entity] === Stage.Walking) jammed.push(entity);
    }
    for (const entity of this.jams.look(jammed)) this.routing.ask(entity);
  }

  private seeTo(entity: Entity, troubles: number): void {
    const { motion, shaking, squeezing } = this;
    const leader = motion.leader[entity];
    const blocker = motion.blocker[entity];
    const isDesperate = (troubles & Trouble.Desperate) !== 0;
    if (troubles & Trouble.Squeeze) squeezing.offer(entity, leader, isDesperate);
    if (troubles & Trouble.FirstWait) this.jamMemory.add(entity);
    const isBlocked = (troubles & Trouble.Held) !== 0 && (blocker !== 0 || !squeezing.makesRoom(leader, entity));
    if (isBlocked || shaking.has[entity]) shaking.watch(entity, isBlocked);
    if (troubles & Trouble.Blocker && this.meetBlocker(entity, blocker, isDesperate)) return;
    if (troubles & Trouble.Stuck) this.steering.end(entity, "stuck");
    else if (motion.stalled[entity] >= Stall.Impatient && this.findsBlockingBody(entity)) this.routing.ask(entity);
    else if (troubles & Trouble.Repath) this.routing.ask(entity);
  }

  /** Whether it only slides to and fro round those who fill the floor at its goal. That counts as progress, but gets no nearer. */
  private isAtEdgeOfGroup(entity: Entity): boolean {
    const { steering, room } = this;
    const isStale = this.world.tick - steering.bestAt[entity] >= this.patience;
    if (!isStale || steering.target[entity] || steering.keepNear[entity] || this.motion.returning[entity]) return false;
    return room.isWayTaken(entity) && room.isPacked(entity) && !this.pressesIn(entity);
  }

  /** A group does not settle on both sides of a door while there is room inside. */
  private pressesIn(entity: Entity): boolean {
    const { steering, world } = this;
    if (steering.keepNear[entity] || this.motion.returning[entity] || this.isGoingForSomeone(entity)) return false;
    const isPatient = world.tick - steering.bestAt[entity] < world.ticks(LONGEST_OUTSIDE_SECONDS);
    return isPatient && this.secondsAtFront(entity) < PRESSING_IN_SECONDS && this.room.hasRoomInside(entity);
  }

  /** A pack does not shove its own front rank, but looks for another way. */
  private isGoingForSomeone(entity: Entity): boolean {
    return this.steering.target[entity] !== 0 || this.nearness.hasEnemyAt(entity, this.steering.goalOf(entity));
  }

  /** How long it has neither got nearer nor waited behind another walker. */
  private secondsAtFront(entity: Entity): number {
    const { bestAt, queuedAt } = this.steering;
    return (this.world.tick - Math.max(bestAt[entity], queuedAt[entity])) * this.world.dt;
  }

  /** It goes by the least that was ever left, since sliding to and fro in front of a blocking body counts as progress. */
  private findsBlockingBody(entity: Entity): boolean {
    const ticks = this.world.tick - this.steering.bestAt[entity];
    const isDue = ticks >= this.repathAfter && ticks % this.patience === 0 && !this.steering.asking[entity];
    return isDue && this.detours.noteBlockingBodies(entity);
  }

  /** Deals with a standing body in the way. Returns true if the walker has arrived or set off round it. */
  private meetBlocker(entity: Entity, blocker: Entity, isDesperate: boolean): boolean {
    const { steering, motion, world } = this;
    if (this.isAtEdgeOfGroup(entity)) {
      steering.arrive(entity);
      return true;
    }
    // Sliding to and fro in front of them counts as progress, so the time since it last got nearer counts too.
    const hasTriedRound = this.secondsAtFront(entity) >= TRYING_ROUND_SECONDS && !this.isGoingForSomeone(entity);
    if (motion.stalled[entity] < Stall.Impatient && motion.insistsUntil[entity] < world.tick && !hasTriedRound)
      return false;
    const givesWay = motion.returning[entity] >= MAX_RETURNING;
    if (this.isSlowed(entity) && (givesWay || (this.room.isWayTaken(entity) && !this.pressesIn(entity)))) {
      if (!givesWay && this.skirt(entity)) return true;
      steering.arrive(entity);
      if (steering.stage[entity] === Stage.Holding) {
        steering.resumeAt[entity] = world.tick + world.ticks(WAIT_FOR_ROOM_SECONDS);
      }
      return true;
    }
    if (this.squeezing.makesRoom(blocker, entity)) {
      this.squeezing.offer(entity, blocker, isDesperate);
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
      const to = placeAt(this.transforms.surface[entity], toX, toY, this.transforms.z[entity]);
      if (
        this.room.isOccupied(entity, to, -radius / 2) ||
        !this.collider.canWalk(entity, toX, toY, ANY_FLOOR, radius / 2)
      )
        continue;
      steering.skirts[entity]++;
      steering.skirtSide[entity] = side;
      steering.skirtsUntil[entity] = world.tick + world.ticks((2 * SKIRT_RADII * radius) / this.bodies.speed[entity]);
      return true;
    }
    return false;
  }
}
