import { Airborne, Bodies, type Entity, Life, length, NO_ENTITY, Store, Transforms, Vitals } from "@populace/core";
import { Collider, Fixtures, Navigation, type Path, POINT_FIELDS, POINT_PORTAL } from "@populace/navigation";
import { JamMemory } from "../jam-memory.js";
import { Gait, Motion, Stall } from "../motion.js";
import { Goal, Stage, Steering } from "../steering.js";
import { Arrival, END_METRES, SIGHT_SECONDS } from "./arrival.js";
import { Detours } from "./detours.js";
import { Obstacles, REACH_METRES } from "./obstacles.js";
import { GRAZE_METRES, Routing } from "./routing.js";
import { StuckDetector } from "./stuck-detector.js";

/** How often a walker rechecks its path: for a short cut, for a target that has moved, or for having been pushed off it. */
const RECHECK_SECONDS = 0.25;
/** Within this distance of a corner, it looks in every other tick for the straight line to the next. */
const CORNER_METRES = 0.9;
const WAYPOINT_METRES = 0.2;
const PORTAL_METRES = 0.4;
/** It slows so as to cover what is left in this time, but never below `CRAWL_SPEED`. */
const BRAKING_SECONDS = 0.15;
const CRAWL_SPEED = 0.8;

/** Turns each move into this tick's desired velocity: a direction along the path, and a speed. */
export class Following extends Store {
  override readonly savedAs = "following";
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly fixtures = this.reads(Fixtures);
  private readonly collider = this.reads(Collider);
  private readonly navigation = this.reads(Navigation);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly arrival = this.writes(Arrival);
  private readonly routing = this.writes(Routing);
  private readonly stuckDetector = this.writes(StuckDetector);
  private readonly obstacles = this.writes(Obstacles);
  private readonly detours = this.reads(Detours);
  private readonly jamMemory = this.writes(JamMemory);
  private readonly airborne = this.reads(Airborne);

  private readonly brakingSeconds = Math.max(BRAKING_SECONDS, 2 * this.world.dt);
  private readonly recheckTicks = this.world.ticks(RECHECK_SECONDS);
  /** The revision of the graph against which every path has been confirmed. */
  private confirmed = 0;
  /** Those that are followed in full in this tick, in serial order. */
  private readonly busy = new Int32Array(this.world.capacity + 1);
  private busyCount = 0;

  run(): void {
    const { steering, busy } = this;
    const { revision } = this.navigation.changes;
    this.motion.gait.fill(Gait.Standing, 0, this.world.highestEntity + 1);
    if (revision !== this.confirmed) {
      for (const entity of steering.members())
        if (steering.stage[entity] === Stage.Walking) this.routing.confirm(entity);
      this.confirmed = revision;
    }
    this.busyCount = this.cruise(busy);
    for (let i = 0; i < this.busyCount; i++) this.follow(busy[i]);
  }

  /** After the bodies have moved: sees whether those that were followed in full are getting anywhere. */
  review(): void {
    const { busy, stuckDetector } = this;
    const { gait } = this.motion;
    for (let i = 0; i < this.busyCount; i++) if (gait[busy[i]] === Gait.Walking) stuckDetector.review(busy[i]);
  }

  override save(): { confirmed: number } {
    return { confirmed: this.confirmed };
  }

  override restore({ confirmed }: { confirmed: number }): void {
    this.confirmed = confirmed;
  }

  private follow(entity: Entity): void {
    const { steering, routing, world } = this;
    const handle = steering.target[entity];
    const target = handle ? world.resolve(handle) : NO_ENTITY;
    if (!this.vitals.canAct(entity)) {
      steering.end(entity, "incapacitated");
      return;
    }
    // What has been picked up is off the map, and so as good as gone.
    if (handle && !this.transforms.has[target]) {
      steering.end(entity, "targetGone");
      return;
    }
    if (target) this.moveGoal(entity, target);
    const rechecks = (world.tick + (world.serial[entity] | 0)) % this.recheckTicks === 0;

    if (this.arrival.isThere(entity, target, rechecks)) {
      this.jamMemory.endWait(entity);
      if (!steering.isHolding(entity)) steering.arrive(entity);
      return;
    }
    if (steering.stage[entity] !== Stage.Walking) {
      if (this.bodies.speed[entity] === 0 || this.airborne.has[entity]) {
        steering.end(entity, "immobile");
        return;
      }
      if (world.tick < steering.resumeAt[entity]) return;
      this.stuckDetector.reset(entity);
      if (steering.asking[entity] === 0) {
        steering.stage[entity] = Stage.Starting;
        routing.start(entity, target);
      }
    } else if (target && rechecks) {
      routing.track(entity, target);
    } else if (steering.goalState[entity] === Goal.Moved) {
      routing.reroute(entity);
    }
    if (steering.asking[entity]) routing.collect(entity);
    if (steering.stage[entity] === Stage.Walking) this.walk(entity, target, rechecks);
  }

  private moveGoal(entity: Entity, target: Entity): void {
    const { steering } = this;
    const { x, y, surface } = this.transforms;
    const { vx, vy, speed } = this.bodies;
    // The target's own movement must not count as progress or setback. Round a corner its effect on the way left is
    // unknown, so a pursuer that is running gets the benefit of the doubt.
    const isRunning = length(vx[entity], vy[entity]) > speed[entity] / 4;
    const before = length(steering.goalX[entity] - x[entity], steering.goalY[entity] - y[entity]);
    const gained = length(x[target] - x[entity], y[target] - y[entity]) - before;
    const moved = steering.straight[entity] ? gained : isRunning ? Math.abs(gained) : 0;
    steering.milestone[entity] += moved;
    steering.best[entity] += moved;
    steering.goalSurface[entity] = surface[target];
    steering.goalX[entity] = x[target];
    steering.goalY[entity] = y[target];
  }

  private walk(entity: Entity, target: Entity, rechecks: boolean): void {
    const { steering, motion, bodies, transforms, world } = this;
    if (steering.straight[entity]) {
      steering.wayX[entity] = steering.goalX[entity];
      steering.wayY[entity] = steering.goalY[entity];
    }
    while (!steering.onLastLeg[entity] && this.hasPassed(entity, rechecks)) {
      if (!this.routing.advance(entity)) {
        this.routing.restart(entity);
        return;
      }
    }
    const dx = steering.wayX[entity] - transforms.x[entity];
    const dy = steering.wayY[entity] - transforms.y[entity];
    const distance = length(dx, dy);
    const remaining = distance + steering.beyond[entity];
    if (steering.onLastLeg[entity] && distance <= END_METRES && this.finish(entity, target, distance)) return;

    const slowed = this.stuckDetector.isSlowed(entity);
    if (rechecks && slowed && this.collider.isWalledOff(entity, steering.wayX[entity], steering.wayY[entity])) {
      this.routing.ask(entity);
    }
    const toStop = steering.ordered[entity] ? remaining : remaining - this.arrival.rangeOf(entity, target);
    const keepingUp = target ? length(bodies.vx[target], bodies.vy[target]) : 0;
    const braked = Math.max(CRAWL_SPEED, toStop / this.brakingSeconds) + keepingUp;
    motion.gait[entity] = Gait.Walking;
    motion.chaseTarget[entity] = target;
    motion.stalled[entity] = this.stuckDetector.stallOf(entity);
    motion.remaining[entity] = remaining;
    motion.desiredX[entity] = dx / distance;
    motion.desiredY[entity] = dy / distance;
    motion.desiredSpeed[entity] = Math.min(
      bodies.speed[entity],
      motion.pace[entity] || Infinity,
      braked,
      distance * world.tickRate,
    );
    if (this.stuckDetector.shaking.isResting(entity)) motion.desiredSpeed[entity] = 0;
    if (world.tick <= steering.skirtsUntil[entity]) {
      motion.desiredX[entity] = (-dy / distance) * steering.skirtSide[entity];
      motion.desiredY[entity] = (dx / distance) * steering.skirtSide[entity];
      steering.milestone[entity] = remaining;
      this.stuckDetector.noteProgress(entity);
    } else if (this.fixtures.count > 0) {
      this.obstacles.clearTheWay(entity, distance, slowed);
    }
    const toRecheck = this.recheckTicks - ((world.tick + (world.serial[entity] | 0)) % this.recheckTicks);
    if (!target) this.tryCruising(entity, toRecheck);
  }

  private hasPassed(entity: Entity, rechecks: boolean): boolean {
    const { steering, transforms, bodies } = this;
    const dx = transforms.x[entity] - steering.wayX[entity];
    const dy = transforms.y[entity] - steering.wayY[entity];
    const distance = length(dx, dy);
    const isDue = rechecks || (distance <= CORNER_METRES && (this.world.tick & 1) === 0);
    if (!isDue && distance > WAYPOINT_METRES) return false;
    const { points } = steering.path[entity] as Path;
    const next = (steering.waypoint[entity] + 1) * POINT_FIELDS;
    const radius = bodies.radius[entity];
    // Held up beside the point, most likely by someone standing on it.
    const crowdedOut = distance <= CORNER_METRES + radius && this.stuckDetector.isSlowed(entity);
    if (points[next + POINT_PORTAL]) return distance <= Math.max(PORTAL_METRES, radius * Math.SQRT2) || crowdedOut;
    if (distance <= WAYPOINT_METRES) return true;
    if (this.detours.forbids(entity, points[next], points[next + 1])) return false;
    // One that the crowd has carried past the point must not turn back for it.
    const isPast = dx * (points[next] - steering.wayX[entity]) + dy * (points[next + 1] - steering.wayY[entity]) > 0;
    return this.collider.canWalk(
      entity,
      points[next],
      points[next + 1],
      crowdedOut || isPast ? radius / 2 : radius - GRAZE_METRES,
    );
  }

  /** At the end of the path. Returns false if the last few centimetres are still needed to be in range. */
  private finish(entity: Entity, target: Entity, distance: number): boolean {
    const { steering, world } = this;
    const exactly = distance < 1e-4;
    if (this.arrival.isThereAtEnd(entity, target, exactly ? 1e-3 : 0)) {
      steering.arrive(entity);
      // It may be in range only through a window; it should not search again in every tick.
      if (steering.isHolding(entity)) steering.resumeAt[entity] = world.tick + world.ticks(SIGHT_SECONDS);
    } else if (exactly) {
      this.routing.restart(entity);
    } else {
      return false;
    }
    return true;
  }

  /**
   * Most walkers are cruising: on a clear straight, where they need only be kept pointing at the waypoint. This does
   * that, lists the other moves in `busy`, and returns how many they are.
   */
  private cruise(busy: Int32Array): number {
    const { x, y } = this.transforms;
    const { life } = this.vitals;
    const { gait, desiredX, desiredY, remaining, leader, blocker } = this.motion;
    const { cruisesUntil, cruisesBeyond, wayX, wayY, beyond } = this.steering;
    const { tick } = this.world;
    const members = this.steering.members();
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const dx = wayX[entity] - x[entity];
      const dy = wayY[entity] - y[entity];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const isHeldUp = (leader[entity] | blocker[entity]) !== 0 || life[entity] > Life.Alive;
      if (tick >= cruisesUntil[entity] || distance <= cruisesBeyond[entity] || isHeldUp) {
        cruisesUntil[entity] = 0;
        busy[count++] = entity;
        continue;
      }
      gait[entity] = Gait.Walking;
      desiredX[entity] = dx / distance;
      desiredY[entity] = dy / distance;
      remaining[entity] = distance + beyond[entity];
    }
    return count;
  }

  /** Lets a walker with a fixed goal cruise for some ticks, if it is at full speed and has nothing to deal with. */
  private tryCruising(entity: Entity, ticks: number): void {
    const { steering, motion, transforms, world } = this;
    const speed = this.bodies.speed[entity];
    const isSimple =
      !steering.asking[entity] && !steering.stopOnSight[entity] && world.tick > steering.skirtsUntil[entity];
    if (!isSimple || motion.desiredSpeed[entity] < speed || motion.stalled[entity] !== Stall.None) return;
    if (this.fixtures.count > 0) {
      const reach = speed * ticks * world.dt + this.bodies.radius[entity] / 2 + REACH_METRES;
      const toX = transforms.x[entity] + motion.desiredX[entity] * reach;
      const toY = transforms.y[entity] + motion.desiredY[entity] * reach;
      if (!this.collider.canWalk(entity, toX, toY, this.bodies.radius[entity] / 2)) return;
    }
    const braking = speed * this.brakingSeconds + steering.range[entity] - steering.beyond[entity];
    steering.cruisesBeyond[entity] = Math.max(CORNER_METRES, speed * world.dt, braking);
    steering.cruisesUntil[entity] = world.tick + ticks;
  }
}
