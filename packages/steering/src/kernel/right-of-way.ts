import type { Neighbours } from "./neighbours.js";
import { DECISION_WORDS, Decision, Field, Flag, RECORD_WORDS } from "./records.js";
import type { CrowdTables } from "./tables.js";

/** A queue keeps these gaps, which soak up a shove before it can ripple back. */
export const QUEUE_GAP_METRES = 0.05;
export const QUEUE_SECONDS = 0.15;
/** A walker is in a body's lane when nearer its middle than this share of their two radii. */
const LANE_SHARE = 0.85;
/** One with right of way leans on the other at up to this speed, and no deeper in a step than this share of their radii. */
const LEAN_SPEED = 2.5;
const LEAN_SHARE = 0.12;
const DEEPEST_SHARE = 0.25;
const BRAKING_SECONDS = 0.1;
/** Within this gap, a body is up against the other. */
export const TOUCH_METRES = 0.3;

/**
 * Decides how fast a body may go at those in its lane. One that is behind waits; of two who face each other, the one
 * of lower rank presses on, and the other waits to be pushed aside or back. So no two ever push against each
 * other, and a jam always has someone who is getting out of it.
 *
 * The function that this makes slows the drive in a body's decision, which must not be 0, and returns whether it had to. It
 * also notes there the walker that the body waits for, and the standing body that it is up against.
 */
export function createRightOfWay(
  tables: CrowdTables,
  neighbours: Neighbours,
): (slot: number, count: number) => boolean {
  const { floats, integers, decisionFloats, decisionIntegers, dt } = tables;
  const { record, dx, dy, distance } = neighbours;
  const inTheWay = new Int32Array(record.length);

  function restrain(slot: number, count: number): boolean {
    const own = slot * RECORD_WORDS;
    const decision = slot * DECISION_WORDS;
    const driveX = decisionFloats[decision + Decision.DriveX];
    const driveY = decisionFloats[decision + Decision.DriveY];
    const speed = Math.sqrt(driveX * driveX + driveY * driveY);
    const directionX = driveX / speed;
    const directionY = driveY / speed;
    const isStalled = (integers[own + Field.Flags] & Flag.Stalled) !== 0;
    const radius = floats[own + Field.ContactRadius];
    const isFast = speed * dt > DEEPEST_SHARE * radius;
    let pace = speed;
    let inLane = 0;
    for (let i = 0; i < count; i++) {
      const other = record[i];
      const ahead = dx[i] * directionX + dy[i] * directionY;
      const touching = radius + floats[other + Field.ContactRadius];
      if (isFast) {
        // However fast the two, and whatever a wall makes of their steps, neither centre gets past the other.
        const gap = distance[i] - touching;
        const longestStep = (gap + Math.abs(gap)) / 4 + DEEPEST_SHARE * touching;
        if (pace * dt > longestStep && ahead > 0) pace = longestStep / dt;
      }
      const walks = +((integers[other + Field.Flags] & Flag.Walking) !== 0);
      const lane = touching * (1 - walks * (1 - LANE_SHARE));
      const leastAhead = distance[i] * distance[i] - lane * lane;
      let isInLane = +(ahead > 0) & +(ahead * ahead > leastAhead);
      if (isStalled) {
        // Hemmed in, a body that veers only slides along the wall into whoever it meant to avoid; so its desired velocity counts too.
        const desiredX = floats[own + Field.DesiredX];
        const desiredY = floats[own + Field.DesiredY];
        const meant = dx[i] * desiredX + dy[i] * desiredY;
        const alike = desiredX * floats[other + Field.DesiredX] + desiredY * floats[other + Field.DesiredY];
        isInLane |= walks & +(meant > 0) & +(meant * meant > leastAhead) & +(alike < -0.5);
      }
      inTheWay[inLane] = i;
      inLane += isInLane;
    }
    for (let at = 0; at < inLane; at++) {
      const i = inTheWay[at];
      const other = record[i];
      const walks = (integers[other + Field.Flags] & Flag.Walking) !== 0;
      const touching = radius + floats[other + Field.ContactRadius];
      const gap = distance[i] - touching;
      const leaving = Math.max(
        0,
        floats[other + Field.VelocityX] * directionX + floats[other + Field.VelocityY] * directionY,
      );
      const waits = walks && waitsFor(own, i);
      const allowed = waits
        ? leaving + (gap - QUEUE_GAP_METRES) / QUEUE_SECONDS
        : leaving + Math.min(LEAN_SPEED, (LEAN_SHARE * touching) / dt) + gap / BRAKING_SECONDS;
      if (waits && allowed < pace) decisionIntegers[decision + Decision.Leader] = (other / RECORD_WORDS) | 0;
      if (!walks && gap < TOUCH_METRES) decisionIntegers[decision + Decision.Blocker] = (other / RECORD_WORDS) | 0;
      pace = Math.max(0, Math.min(pace, allowed));
    }
    if (pace === speed) return false;
    decisionFloats[decision + Decision.DriveX] = directionX * pace;
    decisionFloats[decision + Decision.DriveY] = directionY * pace;
    return true;
  }

  function waitsFor(own: number, neighbour: number): boolean {
    const other = record[neighbour];
    const flags = integers[own + Field.Flags];
    if ((flags & Flag.Walking) === 0) return true;
    if (other === integers[own + Field.ChaseTarget] * RECORD_WORDS) return false;
    const isBehind =
      floats[other + Field.DesiredX] * dx[neighbour] + floats[other + Field.DesiredY] * dy[neighbour] > 0;
    // Three or more can each be behind the next, and then only rank can settle it.
    if (isBehind && ((flags & Flag.Gridlocked) === 0 || integers[other + Field.Flags] & Flag.Pushed)) return true;
    const lead = floats[own + Field.Rank] - floats[other + Field.Rank];
    return lead > 0 || (lead === 0 && integers[other + Field.Serial] < integers[own + Field.Serial]);
  }

  return restrain;
}
