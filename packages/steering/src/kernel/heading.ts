import { type Entity, Life, length, NO_ENTITY, resolveHandle, separation, wholeTicks } from "@populace/core";
import { ANY_FLOOR, avoidedBy, LEVEL_METRES, LINE_RADIUS, Mover, RESTING_METRES } from "@populace/navigation";
import { Gait, Stall } from "../motion.js";
import { Goal, Stage, touchingRange } from "../steering.js";
import { type Collisions, type CrowdTables, Frame } from "./tables.js";

/** How often a walker rechecks its path: for a short cut, for a target that has moved, or for having been pushed off it. */
const RECHECK_SECONDS = 0.25;
/** Within this distance of a corner, it looks in every other tick for the straight line to the next. */
const CORNER_METRES = 0.9;
const WAYPOINT_METRES = 0.2;
const PORTAL_METRES = 0.4;
export const END_METRES = 0.05;
/** A target may stray this far out of range before its pursuer sets off again. */
const HOLD_SLACK_METRES = 0.2;
/** It slows so as to cover what is left in this time, but never below `CRAWL_SPEED`. */
const BRAKING_SECONDS = 0.15;
const CRAWL_SPEED = 0.8;
/** Lets a body that rests against a wall count as clear of it. */
export const GRAZE_METRES = 0.01;
/** How far ahead a body probes for a door, a window or a table. */
export const REACH_METRES = 0.15;
/** After this long without progress, a walker deals with whatever it touches. */
export const PATIENCE_SECONDS = 0.5;

/** What a move needs of the main thread in this tick. */
export const enum Need {
  /** The pass has not come to it yet. */
  Unknown,
  /** It is cruising: on a clear straight, where it need only be kept pointing at the waypoint. */
  Nothing,
  /** It has its desired velocity, and its progress is to be reviewed. */
  Review,
  /** The same, and something anchored may be in its way. */
  Obstacles,
  /** It may have ended, reached a waypoint, or need a path. It has no desired velocity yet. */
  Following,
}

export const enum Passed {
  No,
  Yes,
  /** It is not at the waypoint, but has a clear line to the one after. */
  ShortCut,
}

/** The part of following a path that is only arithmetic. The main thread calls the same functions for the moves left to it. */
export interface Heading {
  /** The pass. It marks each listed move with a `Need`. */
  run(first: number, end: number): void;
  rechecks(entity: Entity): boolean;
  isSlowed(entity: Entity): boolean;
  /** Keeps the goal on its target or, while that is on a link, where it will land. */
  moveGoal(entity: Entity, target: Entity): void;
  /** The range, but no less than lets two bodies touch, and a little more for one that is already there. */
  rangeOf(entity: Entity, target: Entity): number;
  hasPassed(entity: Entity): Passed;
  /** Whether it has been held up, and has been pushed to where a wall lies between it and its waypoint. */
  isOffPath(entity: Entity): boolean;
  /** Sets the desired velocity. */
  head(entity: Entity, target: Entity): Need;
}

export function createHeading(tables: CrowdTables, collisions: Collisions): Heading {
  const { listed, marks, frame, serial, tickRate } = tables;
  const { x, y, z, surface, has: isPlaced } = tables.transforms;
  const { radius, speed, vx, vy } = tables.bodies;
  const { has: isCrossing, landingSurface, landingX, landingY, landingZ } = tables.crossings;
  const { life } = tables.vitals;
  const { restsUntil } = tables.shaking;
  const { gait, desiredX, desiredY, desiredSpeed, remaining, chaseTarget, leader, blocker, stalled, pace } =
    tables.motion;
  const { goalSurface, goalX, goalY, goalZ, goalState, target: targets, range, ordered, stopOnSight } = tables.steering;
  const { stage, asking, straight, wayX, wayY, wayZ, beyond, onLastLeg, nextX, nextY, nextZ, nextIsPortal } =
    tables.steering;
  const { cruisesUntil, cruisesBeyond, skirtsUntil, skirtSide } = tables.steering;
  const { milestone, best, progressAt, flowAt, queuedAt } = tables.steering;
  const brakingSeconds = Math.max(BRAKING_SECONDS, 2 / tickRate);
  const recheckTicks = wholeTicks(RECHECK_SECONDS, tickRate) | 0;
  const patience = wholeTicks(PATIENCE_SECONDS, tickRate) | 0;
  const here = new Mover();

  const now = (): number => frame[Frame.Tick] | 0;
  const recheckPhase = (entity: Entity): number => (((now() + (serial[entity] | 0)) & 0x7fffffff) % recheckTicks) | 0;
  const rechecks = (entity: Entity): boolean => recheckPhase(entity) === 0;
  const isSlowed = (entity: Entity): boolean => now() - progressAt[entity] >= patience;

  function placeOf(entity: Entity): Mover {
    here.x = x[entity];
    here.y = y[entity];
    here.z = z[entity];
    return here;
  }

  function run(first: number, end: number): void {
    const tick = now();
    for (let i = first; i < end; i++) {
      if (marks[i] !== Need.Unknown) continue;
      const entity = listed[i];
      const dx = wayX[entity] - x[entity];
      const dy = wayY[entity] - y[entity];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const isHeldUp = (leader[entity] | blocker[entity]) !== 0 || life[entity] > Life.Alive;
      if (tick >= cruisesUntil[entity] || distance <= cruisesBeyond[entity] || isHeldUp) {
        cruisesUntil[entity] = 0;
        marks[i] = follow(entity);
        continue;
      }
      gait[entity] = Gait.Walking;
      desiredX[entity] = dx / distance;
      desiredY[entity] = dy / distance;
      remaining[entity] = distance + beyond[entity];
      marks[i] = Need.Nothing;
    }
  }

  /** Leaves to the main thread each move for which `Following` would do more than call `head`. */
  function follow(entity: Entity): Need {
    const isUnderWay = stage[entity] === Stage.Walking && asking[entity] === 0 && goalState[entity] !== Goal.Moved;
    if (!isUnderWay || life[entity] > Life.Alive) return Need.Following;
    let target = NO_ENTITY;
    if (targets[entity] !== 0) {
      target = resolveHandle(serial, targets[entity]);
      if (isPlaced[target] === 0 || rechecks(entity)) return Need.Following;
      moveGoal(entity, target);
    }
    const toGoal = separation(goalX[entity] - x[entity], goalY[entity] - y[entity], goalZ[entity] - z[entity]);
    if (ordered[entity] === 0 && (stopOnSight[entity] === 1 || toGoal <= rangeOf(entity, target)))
      return Need.Following;
    const isAtPoint = onLastLeg[entity]
      ? length(wayX[entity] - x[entity], wayY[entity] - y[entity]) <= END_METRES
      : hasPassed(entity) !== Passed.No;
    return isAtPoint || isOffPath(entity) ? Need.Following : head(entity, target);
  }

  function moveGoal(entity: Entity, target: Entity): void {
    // The target's own movement must not count as progress or setback. Round a corner its effect on the way left is
    // unknown, so a pursuer that is running gets the benefit of the doubt.
    const isRunning = length(vx[entity], vy[entity]) > speed[entity] / 4;
    const before = length(goalX[entity] - x[entity], goalY[entity] - y[entity]);
    const isOnLink = isCrossing[target] === 1;
    goalSurface[entity] = isOnLink ? landingSurface[target] : surface[target];
    goalX[entity] = isOnLink ? landingX[target] : x[target];
    goalY[entity] = isOnLink ? landingY[target] : y[target];
    goalZ[entity] = isOnLink ? landingZ[target] : z[target];
    const gained = length(goalX[entity] - x[entity], goalY[entity] - y[entity]) - before;
    const moved = straight[entity] ? gained : isRunning ? Math.abs(gained) : 0;
    milestone[entity] += moved;
    best[entity] += moved;
    if (straight[entity] === 0 || isOnLink || goalSurface[entity] !== surface[entity]) return;
    wayX[entity] = goalX[entity];
    wayY[entity] = goalY[entity];
    wayZ[entity] = goalZ[entity];
  }

  function rangeOf(entity: Entity, target: Entity): number {
    const least = Math.max(END_METRES, touchingRange(radius, entity, target));
    return Math.max(range[entity], least) + (stage[entity] === Stage.Holding ? HOLD_SLACK_METRES : 0);
  }

  function hasPassed(entity: Entity): Passed {
    const dx = x[entity] - wayX[entity];
    const dy = y[entity] - wayY[entity];
    const distance = length(dx, dy);
    if (distance <= WAYPOINT_METRES) return isRoundCorner(entity, distance) ? Passed.Yes : Passed.No;
    if (!(distance <= CORNER_METRES && (now() & 1) === 0) && !rechecks(entity)) return Passed.No;
    // Held up beside the point, most likely by someone standing on it.
    const crowdedOut = distance <= CORNER_METRES + radius[entity] && isSlowed(entity);
    if (nextIsPortal[entity]) {
      const isAtMouth = crowdedOut || distance <= Math.max(PORTAL_METRES, radius[entity] * Math.SQRT2);
      return isAtMouth && Math.abs(wayZ[entity] - z[entity]) <= LEVEL_METRES + distance ? Passed.Yes : Passed.No;
    }
    // One that the crowd has carried past the point must not turn back for it.
    const isPast = dx * (nextX[entity] - wayX[entity]) + dy * (nextY[entity] - wayY[entity]) > 0;
    const width = crowdedOut || isPast ? radius[entity] / 2 : radius[entity] - GRAZE_METRES;
    const isClear = collisions[surface[entity]]?.isClear(
      placeOf(entity),
      nextX[entity],
      nextY[entity],
      nextZ[entity],
      width,
      false,
      avoidedBy(tables.footing, entity),
    );
    return isClear ? Passed.ShortCut : Passed.No;
  }

  /** A path on a mesh turns right at a corner of it, so one that turned early would walk into the wall. */
  function isRoundCorner(entity: Entity, distance: number): boolean {
    if (frame[Frame.HasHeights] === 0 || nextIsPortal[entity] === 1 || distance <= END_METRES / 2) return true;
    const collision = collisions[surface[entity]];
    return (
      collision?.isClear(placeOf(entity), nextX[entity], nextY[entity], ANY_FLOOR, radius[entity] / 2, true) === true
    );
  }

  function isOffPath(entity: Entity): boolean {
    if (!isSlowed(entity) || !rechecks(entity)) return false;
    return !collisions[surface[entity]]?.isClear(
      placeOf(entity),
      wayX[entity],
      wayY[entity],
      wayZ[entity],
      LINE_RADIUS,
      true,
      avoidedBy(tables.footing, entity),
    );
  }

  function stallOf(entity: Entity): Stall {
    if (!isSlowed(entity)) return Stall.None;
    if (now() - queuedAt[entity] >= patience) return Stall.Impatient;
    return now() - flowAt[entity] >= 3 * patience ? Stall.Gridlocked : Stall.Queueing;
  }

  function head(entity: Entity, target: Entity): Need {
    const tick = now();
    const dx = wayX[entity] - x[entity];
    const dy = wayY[entity] - y[entity];
    const distance = length(dx, dy);
    const toGo = distance + beyond[entity];
    const toStop = ordered[entity] ? toGo : toGo - rangeOf(entity, target);
    const keepingUp = target ? length(vx[target], vy[target]) : 0;
    const braked = Math.max(CRAWL_SPEED, toStop / brakingSeconds) + keepingUp;
    const fastest = Math.min(speed[entity], pace[entity] || Infinity, braked, distance * tickRate);
    gait[entity] = Gait.Walking;
    chaseTarget[entity] = target;
    stalled[entity] = stallOf(entity);
    remaining[entity] = toGo;
    desiredSpeed[entity] = tick < restsUntil[entity] ? 0 : fastest;
    if (tick <= skirtsUntil[entity]) {
      desiredX[entity] = (-dy / distance) * skirtSide[entity];
      desiredY[entity] = (dx / distance) * skirtSide[entity];
      milestone[entity] = toGo;
      flowAt[entity] = tick;
      progressAt[entity] = tick;
      return Need.Review;
    }
    desiredX[entity] = dx / distance;
    desiredY[entity] = dy / distance;
    if (frame[Frame.HasFixtures] === 1 && mayMeetFixture(entity)) return Need.Obstacles;
    if (target === NO_ENTITY) tryCruising(entity);
    return Need.Review;
  }

  /** One that is held up deals with what it only grazes, too. */
  function mayMeetFixture(entity: Entity): boolean {
    const collision = collisions[surface[entity]];
    const probe = radius[entity] / 2 + REACH_METRES;
    const isWedged = isSlowed(entity) && leader[entity] === NO_ENTITY;
    const margin = isWedged ? radius[entity] + RESTING_METRES : radius[entity] / 2;
    return (
      collision?.mayMeetFixture(placeOf(entity), desiredX[entity] * probe, desiredY[entity] * probe, margin) === true
    );
  }

  /** Lets a walker with a fixed goal cruise until its next recheck, if it is at full speed and has nothing to deal with. */
  function tryCruising(entity: Entity): void {
    const isBusy = asking[entity] === 1 || stopOnSight[entity] === 1 || stalled[entity] !== Stall.None;
    if (isBusy || desiredSpeed[entity] < speed[entity]) return;
    const ticks = recheckTicks - recheckPhase(entity);
    if (frame[Frame.HasFixtures] === 1) {
      const reach = (speed[entity] * ticks) / tickRate + radius[entity] / 2 + REACH_METRES;
      const toX = x[entity] + desiredX[entity] * reach;
      const toY = y[entity] + desiredY[entity] * reach;
      if (!collisions[surface[entity]]?.isClear(placeOf(entity), toX, toY, ANY_FLOOR, radius[entity] / 2)) return;
    }
    const braking = speed[entity] * brakingSeconds + range[entity] - beyond[entity];
    cruisesBeyond[entity] = Math.max(CORNER_METRES, speed[entity] / tickRate, braking);
    cruisesUntil[entity] = now() + ticks;
  }

  return { run, rechecks, isSlowed, moveGoal, rangeOf, hasPassed, isOffPath, head };
}
