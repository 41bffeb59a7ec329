import { Bodies, type Entity, Factions, length, SpatialIndex, Transforms, Vitals, type World } from "@populace/core";
import { type Path, POINT_FIELDS, POINT_PORTAL } from "@populace/navigation";
import { Motion } from "./motion.js";
import { Routing } from "./routing.js";
import { Stage, Steering } from "./steering.js";

const HEADWAY_METRES = 0.3;
/** Pushed back further than this, a body earns headway again by making up the ground. */
const SETBACK_METRES = 1;
/** After this long without headway against standing bodies, it settles for where it is, or asks them to make room. */
const PATIENCE_SECONDS = 0.5;
const INSIST_SECONDS = 0.7;
const REPATH_SECONDS = 1.5;
const STUCK_SECONDS = 4.5;
/** However well the queue moves, a body that gets no nearer for this long gives up. */
const STARVED_SECONDS = 120;
/** How long a pursuer with no room at its target waits before it tries again. */
const WAIT_FOR_ROOM_SECONDS = 0.6;

/** Notices a move that is getting nowhere, and decides why: the goal is taken, someone is in the way, or it is stuck. */
export class Headway {
  private readonly transforms: Transforms;
  private readonly bodies: Bodies;
  private readonly vitals: Vitals;
  private readonly factions: Factions;
  private readonly index: SpatialIndex;
  private readonly motion: Motion;
  private readonly steering: Steering;
  private readonly routing: Routing;
  private readonly patience: number;
  private readonly repathAfter: number;
  private readonly stuckAfter: number;
  private readonly starvedAfter: number;

  constructor(private readonly world: World) {
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.vitals = world.use(Vitals);
    this.factions = world.use(Factions);
    this.index = world.use(SpatialIndex);
    this.motion = world.use(Motion);
    this.steering = world.use(Steering);
    this.routing = world.use(Routing);
    this.patience = world.ticks(PATIENCE_SECONDS);
    this.repathAfter = world.ticks(REPATH_SECONDS);
    this.stuckAfter = world.ticks(STUCK_SECONDS);
    this.starvedAfter = world.ticks(STARVED_SECONDS);
  }

  /** Starts counting afresh, as for a new move. */
  reset(entity: Entity): void {
    this.steering.mark[entity] = Infinity;
    this.steering.best[entity] = Infinity;
  }

  /** Time spent on a door, or on dodging, is not time stuck. */
  excuse(entity: Entity): void {
    this.steering.flowAt[entity] = this.world.tick;
    this.steering.headwayAt[entity] = this.world.tick;
  }

  /** Whether the body has been slowed enough for it to deal with whatever it touches. */
  isSlowed(entity: Entity): boolean {
    return this.world.tick - this.steering.headwayAt[entity] >= this.patience;
  }

  /** Called after the bodies have moved, for each one that is walking a path. This may end the move. */
  review(entity: Entity): void {
    const { steering, motion } = this;
    const { tick } = this.world;
    const remaining = motion.remaining[entity];
    const step = Math.min(HEADWAY_METRES, this.bodies.speed[entity] * PATIENCE_SECONDS * 0.5);
    if (remaining < steering.best[entity] - step) {
      steering.best[entity] = remaining;
      steering.bestAt[entity] = tick;
    }
    if (remaining < steering.mark[entity] - step) {
      steering.mark[entity] = remaining;
      this.excuse(entity);
    } else if (remaining > steering.mark[entity] + SETBACK_METRES) {
      steering.mark[entity] = remaining - SETBACK_METRES;
    }
    const leader = motion.leader[entity];
    if (leader) steering.flowAt[entity] = Math.max(steering.flowAt[entity], steering.flowAt[leader]);

    const blocker = motion.blocker[entity];
    const pressing = this.isSlowed(entity) || motion.insistsUntil[entity] >= tick;
    if (blocker && pressing && this.meet(entity, blocker)) return;
    const stalled = tick - steering.flowAt[entity];
    if (stalled >= this.stuckAfter || tick - steering.bestAt[entity] >= this.starvedAfter)
      steering.end(entity, "stuck");
    else if (stalled > 0 && stalled % this.repathAfter === 0) this.routing.ask(entity);
  }

  /** Returns true if the move has come to rest. */
  private meet(entity: Entity, blocker: Entity): boolean {
    const { steering, motion, world, factions } = this;
    if (this.isSlowed(entity) && this.isWayTaken(entity)) {
      steering.arrive(entity);
      if (steering.stage[entity] === Stage.Holding) {
        steering.resumeAt[entity] = world.tick + world.ticks(WAIT_FOR_ROOM_SECONDS);
      }
      return true;
    }
    if (!factions.isHostile(entity, blocker) && !factions.isHostile(blocker, entity)) {
      motion.insistsUntil[entity] = world.tick + world.ticks(INSIST_SECONDS);
    }
    return false;
  }

  /** Whether bodies stand on all of the path that is left, so that this is as near as they allow. */
  private isWayTaken(entity: Entity): boolean {
    const { steering, transforms } = this;
    const { points } = steering.path[entity] as Path;
    const radius = this.bodies.radius[entity];
    const first = steering.waypoint[entity] * POINT_FIELDS;
    const last = points.length - POINT_FIELDS;
    let toX = steering.onLastLeg[entity] ? steering.wayX[entity] : points[last];
    let toY = steering.onLastLeg[entity] ? steering.wayY[entity] : points[last + 1];
    // The goal itself is worth a squeeze; a mere gap on the way there must be roomy.
    if (!this.isOccupied(entity, toX, toY, -radius / 3)) return false;
    for (let at = last; at >= first; at -= POINT_FIELDS) {
      const fromX = at > first ? points[at - POINT_FIELDS] : transforms.x[entity];
      const fromY = at > first ? points[at - POINT_FIELDS + 1] : transforms.y[entity];
      const span = points[at + POINT_PORTAL] ? 0 : length(fromX - toX, fromY - toY);
      for (let along = radius; along < span - (at > first ? 0 : 2 * radius); along += radius) {
        const part = along / span;
        if (!this.isOccupied(entity, toX + (fromX - toX) * part, toY + (fromY - toY) * part, radius / 2)) return false;
      }
      toX = fromX;
      toY = fromY;
    }
    return true;
  }

  private isOccupied(entity: Entity, x: number, y: number, margin: number): boolean {
    const { index, bodies, steering } = this;
    const reach = bodies.radius[entity] + margin;
    for (let i = index.near(x, y, reach + bodies.largestRadius) - 1; i >= 0; i--) {
      const slot = index.found[i];
      const other = index.entity[slot];
      if (other === entity || !bodies.has[other] || !this.vitals.canAct(other)) continue;
      const stays = !steering.has[other] || steering.isHolding(other) || other === this.motion.quarry[entity];
      if (stays && length(index.x[slot] - x, index.y[slot] - y) < reach + bodies.radius[other]) return true;
    }
    return false;
  }
}
