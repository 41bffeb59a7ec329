import { type Entity, length, NO_ENTITY, wholeTicks } from "@populace/core";
import { ANY_FLOOR, avoidedBy, LINE_RADIUS, Mover } from "@populace/navigation";
import { Gait, Stall } from "../motion.js";
import { groundSpeed } from "./ground.js";
import { PATIENCE_SECONDS } from "./heading.js";
import { type Collisions, type CrowdTables, Frame } from "./tables.js";

const PROGRESS_METRES = 0.3;
/** Pushed back further than this, a body earns progress again by making up the ground. */
const SETBACK_METRES = 1;
export const REPATH_SECONDS = 1.5;
const STUCK_SECONDS = 4.5;
/** However well the queue moves, a body that gets no nearer for this long gives up. */
const STARVED_SECONDS = 120;

const HEAD_ON = -0.8;
const ROOM_TO_CIRCLE_METRES = 5;
/** Ground is open if nothing solid is this near. */
const OPEN_GROUND_METRES = 3;

/** A walker is waiting until it has gone as far as it can in this time, and at least this far. */
const WAIT_RADIUS_SECONDS = 0.4;
const LEAST_WAIT_RADIUS_METRES = 1;
/** It first looks for another way when that has taken this many times as long as it should. */
const SLOWDOWN = 3;
/** A brain may pause for this long between two moves, and it is still the same wait. */
export const BREAK_SECONDS = 2.5;

/** Whether a walker that last waited in that tick, or never if it is 0, is still in the same wait. */
export function isStillWaiting(waitedAt: number, tick: number, breakTicks: number): boolean {
  return waitedAt > 0 && tick - waitedAt <= breakTicks;
}

/** What the main thread must see to. A mark is any number of these. */
export const enum Trouble {
  /** It is up against another walker, whom it should squeeze past if there is no room. */
  Squeeze = 1,
  /** It has begun to wait, and lacks the `JamMemory` whose columns say so. */
  FirstWait = 2,
  /** It has waited long enough to look for another way. */
  Jam = 4,
  /** Someone holds it up and it gets no nearer, so it may be shaking. */
  Held = 8,
  /** It is up against someone who stands. */
  Blocker = 16,
  /** It is half way to giving up. */
  Desperate = 32,
  Stuck = 64,
  /** It is time to search for its path again. */
  Repath = 128,
}

/**
 * The pass that sees whether each listed walker is getting anywhere, after the bodies have moved. What it learns from a
 * leader is as of the tick before, since the leader's own entry may be another thread's to write.
 */
export function createProgress(tables: CrowdTables, collisions: Collisions): (first: number, end: number) => void {
  const { listed, marks, frame, serial, tickRate, lastFlowAt, lastOpposedAt } = tables;
  const { x, y, z, surface } = tables.transforms;
  const { speed } = tables.bodies;
  const { gait, desiredX, desiredY, remaining, leader, blocker, stalled, returning } = tables.motion;
  const { pushedAt, opposedAt, bearsRightUntil, squeezesUntil, insistsUntil } = tables.motion;
  const { milestone, best, bestAt, progressAt, flowAt, queuedAt, straight, ordered, asking } = tables.steering;
  const { has: remembers, waitX, waitY, waitingSince, waitedAt, looksAt } = tables.jamMemory;
  const { has: shakes } = tables.shaking;
  const patience = wholeTicks(PATIENCE_SECONDS, tickRate) | 0;
  const repathAfter = wholeTicks(REPATH_SECONDS, tickRate) | 0;
  const stuckAfter = wholeTicks(STUCK_SECONDS, tickRate) | 0;
  const starvedAfter = wholeTicks(STARVED_SECONDS, tickRate) | 0;
  const breakTicks = wholeTicks(BREAK_SECONDS, tickRate) | 0;
  const brawlCheckTicks = patience >> 1 || 1;
  const here = new Mover();

  /** Its top speed where it is. */
  const speedOf = (entity: Entity): number =>
    frame[Frame.HasGround] === 1 ? speed[entity] * groundSpeed(tables, collisions, entity) : speed[entity];

  function review(entity: Entity, tick: number): number {
    noteDistance(entity, tick);
    let troubles = 0;
    if (leader[entity] !== NO_ENTITY) troubles |= noteLeader(entity, tick);
    const isStale = tick - bestAt[entity] >= patience;
    if ((leader[entity] | blocker[entity]) !== 0 && !isInBrawl(entity, tick)) {
      // An order presses on, which is how a player gets through its friends. So does a step back to a post.
      if (isStale && ordered[entity] === 0 && returning[entity] === 0) troubles |= Trouble.Held;
      troubles |= noteWaiting(entity, tick);
    }
    const isPressing = stalled[entity] >= Stall.Impatient || insistsUntil[entity] >= tick;
    if (blocker[entity] !== NO_ENTITY && (isStale || isPressing)) troubles |= Trouble.Blocker;
    const standstill = tick - flowAt[entity];
    if (2 * standstill >= stuckAfter) troubles |= Trouble.Desperate;
    if (standstill >= stuckAfter || tick - bestAt[entity] >= starvedAfter) troubles |= Trouble.Stuck;
    if (standstill > 0 && standstill % repathAfter === 0 && straight[entity] === 0) troubles |= Trouble.Repath;
    return troubles;
  }

  function noteDistance(entity: Entity, tick: number): void {
    const toGo = remaining[entity];
    const step = Math.min(PROGRESS_METRES, speedOf(entity) * PATIENCE_SECONDS * 0.5);
    if (toGo < best[entity] - step) {
      best[entity] = toGo;
      bestAt[entity] = tick;
    }
    if (toGo < milestone[entity] - step) {
      milestone[entity] = toGo;
      flowAt[entity] = tick;
      progressAt[entity] = tick;
    } else if (toGo > milestone[entity] + SETBACK_METRES) {
      milestone[entity] = toGo - SETBACK_METRES;
      if (pushedAt[entity] === tick) flowAt[entity] = tick;
    }
  }

  /** A queue for a door is left to wait. Streams that block each other all bear right, and so circle past one another. */
  function noteLeader(entity: Entity, tick: number): number {
    const other = leader[entity];
    const alike = desiredX[entity] * desiredX[other] + desiredY[entity] * desiredY[other];
    const isSlowed = tick - progressAt[entity] >= patience;
    flowAt[entity] = Math.max(flowAt[entity], lastFlowAt[other]);
    queuedAt[entity] = tick;
    opposedAt[entity] = alike < 0 ? tick : Math.max(opposedAt[entity], lastOpposedAt[other]);
    const isJammed = isSlowed && opposedAt[entity] > 0 && tick - opposedAt[entity] < repathAfter;
    if (isJammed && bearsRightUntil[entity] <= tick && hasRoomToCircle(entity))
      bearsRightUntil[entity] = tick + patience;
    // One that is squeezing already need not be held up before it does so again.
    const isPressing = isSlowed || squeezesUntil[entity] > tick || squeezesUntil[other] > tick;
    return (alike < HEAD_ON && isPressing) || 2 * (tick - flowAt[entity]) >= stuckAfter ? Trouble.Squeeze : 0;
  }

  /** In a corridor there is no way round, and bearing right would only press everyone against the walls. */
  function hasRoomToCircle(entity: Entity): boolean {
    here.x = x[entity];
    here.y = y[entity];
    const toX = here.x - desiredY[entity] * ROOM_TO_CIRCLE_METRES;
    const toY = here.y + desiredX[entity] * ROOM_TO_CIRCLE_METRES;
    here.z = z[entity];
    return (
      collisions[surface[entity]]?.isClear(
        here,
        toX,
        toY,
        ANY_FLOOR,
        LINE_RADIUS,
        true,
        avoidedBy(tables.footing, entity),
      ) === true
    );
  }

  const isWaiting = (entity: Entity, tick: number): boolean => isStillWaiting(waitedAt[entity], tick, breakTicks);

  /** Most bodies that are held up are in a brawl in the open, where there is neither another way nor a wall to shake against. */
  function isInBrawl(entity: Entity, tick: number): boolean {
    if (straight[entity] === 0 || shakes[entity] === 1 || isWaiting(entity, tick)) return false;
    if (tick - bestAt[entity] < patience || (tick + (serial[entity] & 0x3fffffff)) % brawlCheckTicks !== 0) return true;
    here.x = x[entity];
    here.y = y[entity];
    here.z = z[entity];
    here.radius = OPEN_GROUND_METRES;
    return collisions[surface[entity]]?.stepIsFree(here, 0, 0) === true;
  }

  function noteWaiting(entity: Entity, tick: number): number {
    const wasWaiting = isWaiting(entity, tick);
    if (!wasWaiting && stalled[entity] === Stall.None) return 0;
    const radius = Math.max(LEAST_WAIT_RADIUS_METRES, speed[entity] * WAIT_RADIUS_SECONDS);
    if (!wasWaiting || length(x[entity] - waitX[entity], y[entity] - waitY[entity]) >= radius) {
      looksAt[entity] = tick + wholeTicks((SLOWDOWN * radius) / speedOf(entity), tickRate);
      waitX[entity] = x[entity];
      waitY[entity] = y[entity];
      waitingSince[entity] = tick;
    }
    waitedAt[entity] = tick;
    return (remembers[entity] ? 0 : Trouble.FirstWait) | (tick >= looksAt[entity] && !asking[entity] ? Trouble.Jam : 0);
  }

  return function progress(first, end) {
    const tick = frame[Frame.Tick] | 0;
    for (let i = first; i < end; i++) marks[i] = gait[listed[i]] === Gait.Walking ? review(listed[i], tick) : 0;
  };
}
