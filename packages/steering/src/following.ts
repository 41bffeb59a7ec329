import { Bodies, type Entity, Intents, Life, length, NO_ENTITY, Transforms, Vitals, type World } from "@populace/core";
import {
  Collider,
  Fixtures,
  Navigation,
  type Path,
  POINT_FIELDS,
  POINT_PORTAL,
  Rays,
  Travellers,
  wayPast,
} from "@populace/navigation";
import { Headway } from "./headway.js";
import { Gait, Motion, Stall } from "./motion.js";
import { GRAZE_METRES, Routing } from "./routing.js";
import { Stage, Steering } from "./steering.js";

/** How often a walker looks up from its path: for a short cut, at its target, or to see if it has been pushed off. */
const GLANCE_SECONDS = 0.25;
/** Within this distance of a corner, it looks in every tick for the straight line to the next. */
const CORNER_METRES = 0.9;
const WAYPOINT_METRES = 0.2;
const PORTAL_METRES = 0.4;
const END_METRES = 0.05;
/** A target may stray this far out of range before its pursuer sets off again. */
const HOLD_SLACK_METRES = 0.2;
const SIGHT_METRES = 10;
const SIGHT_SECONDS = 0.5;
/** It slows so as to cover what is left in this time, but never below the crawl. */
const BRAKING_SECONDS = 0.15;
const CRAWL_SPEED = 0.8;
/** How far past its own edge a body reaches for a door, a window or a table. */
const REACH_METRES = 0.15;

/** Turns each move into this tick's wish: a direction along the path, and a speed. */
export class Following {
  private readonly transforms: Transforms;
  private readonly bodies: Bodies;
  private readonly vitals: Vitals;
  private readonly intents: Intents;
  private readonly fixtures: Fixtures;
  private readonly collider: Collider;
  private readonly rays: Rays;
  private readonly navigation: Navigation;
  private readonly travellers: Travellers;
  private readonly motion: Motion;
  private readonly steering: Steering;
  private readonly routing: Routing;
  private readonly headway: Headway;
  private readonly glanceTicks: number;
  /** The revision of the graph against which every path has been confirmed. */
  private confirmed = 0;
  /** Those that are followed in full in this tick, in serial order. */
  private readonly busy: Int32Array;
  private busyCount = 0;

  constructor(private readonly world: World) {
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.vitals = world.use(Vitals);
    this.intents = world.use(Intents);
    this.fixtures = world.use(Fixtures);
    this.collider = world.use(Collider);
    this.rays = world.use(Rays);
    this.navigation = world.use(Navigation);
    this.travellers = world.use(Travellers);
    this.motion = world.use(Motion);
    this.steering = world.use(Steering);
    this.routing = world.use(Routing);
    this.headway = world.use(Headway);
    this.busy = new Int32Array(world.capacity + 1);
    this.glanceTicks = world.ticks(GLANCE_SECONDS);
  }

  run(): void {
    const { steering, busy } = this;
    const { revision } = this.navigation.changes;
    this.motion.gait.fill(Gait.Standing, 0, this.world.highestEntity + 1);
    if (revision !== this.confirmed) {
      for (const entity of steering.members())
        if (steering.stage[entity] === Stage.Walking) this.routing.confirm(entity);
      this.confirmed = revision;
    }
    this.busyCount = this.cruise();
    for (let i = 0; i < this.busyCount; i++) this.follow(busy[i]);
  }

  /** After the bodies have moved: sees whether those that were followed in full are getting anywhere. */
  review(): void {
    const { busy, headway } = this;
    const { gait } = this.motion;
    for (let i = 0; i < this.busyCount; i++) if (gait[busy[i]] === Gait.Walking) headway.review(busy[i]);
  }

  /** Serves the walkers on a clear straight, which is most of them, and lists the rest in `busy`. */
  private cruise(): number {
    const { x, y } = this.transforms;
    const { life } = this.vitals;
    const { gait, wishX, wishY, remaining, leader, blocker } = this.motion;
    const { cruisesUntil, cruisesBeyond, wayX, wayY, beyond } = this.steering;
    const { busy } = this;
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
      wishX[entity] = dx / distance;
      wishY[entity] = dy / distance;
      remaining[entity] = distance + beyond[entity];
    }
    return count;
  }

  /** Lets a walker that goes at full speed to a fixed goal cruise until its next glance. */
  private considerCruising(entity: Entity): void {
    const { steering, motion, transforms, world } = this;
    const speed = this.bodies.speed[entity];
    const isSimple =
      !steering.asking[entity] && !steering.stopOnSight[entity] && world.tick > steering.skirtsUntil[entity];
    if (!isSimple || motion.wishSpeed[entity] < speed || motion.stalled[entity] !== Stall.None) return;
    const reach = speed * GLANCE_SECONDS + REACH_METRES;
    const toX = transforms.x[entity] + motion.wishX[entity] * reach;
    const toY = transforms.y[entity] + motion.wishY[entity] * reach;
    if (this.fixtures.count > 0 && !this.collider.canWalk(entity, toX, toY, this.bodies.radius[entity] / 2)) return;
    const braking = speed * Math.max(BRAKING_SECONDS, 2 * world.dt) + steering.range[entity] - steering.beyond[entity];
    steering.cruisesBeyond[entity] = Math.max(CORNER_METRES, speed * world.dt, braking);
    steering.cruisesUntil[entity] =
      world.tick + this.glanceTicks - ((world.tick + (world.serial[entity] | 0)) % this.glanceTicks);
  }

  private follow(entity: Entity): void {
    const { steering, routing, world } = this;
    const handle = steering.target[entity];
    const target = handle ? world.resolve(handle) : NO_ENTITY;
    if (!this.vitals.canAct(entity)) {
      steering.end(entity, "incapacitated");
      return;
    }
    if (handle && !target) {
      steering.end(entity, "targetGone");
      return;
    }
    if (target) this.moveGoal(entity, target);
    const glancing = (world.tick + (world.serial[entity] | 0)) % this.glanceTicks === 0;

    if (this.isThere(entity, target, glancing)) {
      if (!steering.isHolding(entity)) steering.arrive(entity);
      return;
    }
    if (steering.stage[entity] !== Stage.Walking) {
      if (this.bodies.speed[entity] === 0) {
        steering.end(entity, "immobile");
        return;
      }
      if (world.tick < steering.resumeAt[entity]) return;
      this.headway.reset(entity);
      if (steering.asking[entity] === 0) {
        steering.stage[entity] = Stage.Starting;
        routing.start(entity, target);
      }
    } else if (target && glancing) {
      routing.track(entity, target);
    }
    if (steering.asking[entity]) routing.collect(entity);
    if (steering.stage[entity] === Stage.Walking) this.walk(entity, target, glancing);
  }

  private moveGoal(entity: Entity, target: Entity): void {
    const { steering } = this;
    const { x, y } = this.transforms;
    // Ground that the target gains is not ground lost by its pursuer.
    const moved = length(x[target] - steering.goalX[entity], y[target] - steering.goalY[entity]);
    steering.mark[entity] += moved;
    steering.best[entity] += moved;
    steering.goalX[entity] = x[target];
    steering.goalY[entity] = y[target];
  }

  /** The range, but no less than lets two bodies touch, and a little more for one that is already there. */
  private rangeOf(entity: Entity, target: Entity): number {
    const { steering, bodies } = this;
    const touching = target && bodies.has[target] ? bodies.radius[entity] + bodies.radius[target] + 0.1 : END_METRES;
    return Math.max(steering.range[entity], touching) + (steering.isHolding(entity) ? HOLD_SLACK_METRES : 0);
  }

  private isThere(entity: Entity, target: Entity, glancing: boolean): boolean {
    const { steering, rays, world } = this;
    if (steering.ordered[entity]) return false;
    const x = this.transforms.x[entity];
    const y = this.transforms.y[entity];
    const goalX = steering.goalX[entity];
    const goalY = steering.goalY[entity];
    const distance = length(goalX - x, goalY - y);
    if (steering.stopOnSight[entity]) {
      if (glancing) {
        const sees = distance <= SIGHT_METRES && rays.canSee(x, y, goalX, goalY, target);
        steering.seenSince[entity] = sees ? steering.seenSince[entity] || world.tick : 0;
      }
      const since = steering.seenSince[entity];
      if (since > 0 && world.tick - since >= world.ticks(SIGHT_SECONDS)) return true;
    }
    if (distance > this.rangeOf(entity, target)) return false;
    // In range through a wall is not there, unless the path itself ended here.
    return (steering.isHolding(entity) && !glancing) || rays.trace(x, y, goalX, goalY, target) > 1;
  }

  private walk(entity: Entity, target: Entity, glancing: boolean): void {
    const { steering, motion, bodies, transforms, world } = this;
    if (steering.straight[entity]) {
      steering.wayX[entity] = steering.goalX[entity];
      steering.wayY[entity] = steering.goalY[entity];
    }
    while (!steering.onLastLeg[entity] && this.hasPassed(entity, glancing)) {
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

    const slowed = this.headway.isSlowed(entity);
    if (glancing && slowed && this.collider.isWalledOff(entity, steering.wayX[entity], steering.wayY[entity])) {
      this.routing.ask(entity);
    }
    const toStop = steering.ordered[entity] ? remaining : remaining - this.rangeOf(entity, target);
    const keepingUp = target ? length(bodies.vx[target], bodies.vy[target]) : 0;
    const braked = Math.max(CRAWL_SPEED, toStop / Math.max(BRAKING_SECONDS, 2 * world.dt)) + keepingUp;
    motion.gait[entity] = Gait.Walking;
    motion.quarry[entity] = target;
    motion.stalled[entity] = this.headway.stallOf(entity);
    motion.remaining[entity] = remaining;
    motion.wishX[entity] = dx / distance;
    motion.wishY[entity] = dy / distance;
    motion.wishSpeed[entity] = Math.min(bodies.speed[entity], braked, distance * world.tickRate);
    if (world.tick <= steering.skirtsUntil[entity]) {
      motion.wishX[entity] = (-dy / distance) * steering.skirtSide[entity];
      motion.wishY[entity] = (dx / distance) * steering.skirtSide[entity];
      steering.mark[entity] = remaining;
      this.headway.excuse(entity);
    } else if (this.fixtures.count > 0) {
      this.clearTheWay(entity, distance, slowed);
    }
    if (!target) this.considerCruising(entity);
  }

  private hasPassed(entity: Entity, glancing: boolean): boolean {
    const { steering, transforms, bodies } = this;
    const dx = transforms.x[entity] - steering.wayX[entity];
    const dy = transforms.y[entity] - steering.wayY[entity];
    const distance = length(dx, dy);
    if (distance > CORNER_METRES && !glancing) return false;
    const { points } = steering.path[entity] as Path;
    const next = (steering.waypoint[entity] + 1) * POINT_FIELDS;
    const radius = bodies.radius[entity];
    // Held up beside the point, most likely by someone standing on it.
    const crowdedOut = distance <= CORNER_METRES + radius && this.headway.isSlowed(entity);
    if (points[next + POINT_PORTAL]) return distance <= Math.max(PORTAL_METRES, radius * Math.SQRT2) || crowdedOut;
    if (distance <= WAYPOINT_METRES) return true;
    return this.collider.canWalk(
      entity,
      points[next],
      points[next + 1],
      crowdedOut ? radius / 2 : radius - GRAZE_METRES,
    );
  }

  /** At the end of the path. Returns false if the last few centimetres are still needed to be in range. */
  private finish(entity: Entity, target: Entity, distance: number): boolean {
    const { steering, transforms, world } = this;
    const away = length(steering.goalX[entity] - transforms.x[entity], steering.goalY[entity] - transforms.y[entity]);
    const exactly = distance < 1e-4;
    if (away <= this.rangeOf(entity, target) + (exactly ? 1e-3 : 0)) {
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

  /** Stops at whatever is anchored in the way, and opens, climbs, pries or smashes it. */
  private clearTheWay(entity: Entity, distance: number, slowed: boolean): void {
    const { motion, collider } = this;
    const radius = this.bodies.radius[entity];
    const probe = Math.min(radius / 2 + REACH_METRES, distance);
    const ahead = collider.fixtureAhead(entity, motion.wishX[entity] * probe, motion.wishY[entity] * probe);
    // Something only grazed counts once it has held the body up, as a windoor does beside a gap too narrow.
    const wedged = slowed && this.world.tick - motion.stirredAt[entity] > this.glanceTicks && !motion.leader[entity];
    const fixture = ahead || (wedged ? collider.fixtureTouched(entity) : NO_ENTITY);
    if (!fixture) return;
    const way = wayPast(this.fixtures.barrier[fixture], this.travellers.of(entity));
    if (way === undefined) {
      // Either a rebuild is about to end this path, or the body has been pushed off it.
      if (slowed && this.navigation.nextRebuild < 0) this.routing.ask(entity);
      return;
    }
    this.intents.state(way, entity, fixture);
    motion.wishSpeed[entity] = 0;
    if (ahead) this.headway.excuse(entity);
    else this.steering.flowAt[entity] = this.world.tick;
  }
}
