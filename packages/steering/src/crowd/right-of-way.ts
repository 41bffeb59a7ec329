import type { Neighbours } from "./neighbours.js";
import { type CrowdTables, Decision, Field, Flag, RECORD_WORDS } from "./records.js";

/** A queue keeps these gaps, which soak up a shove before it can ripple back. */
const QUEUE_GAP_METRES = 0.05;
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
 */
export class RightOfWay {
  /** From the last call, by slot or -1: the walker that it waits for, and the standing body that it is up against. */
  leader = -1;
  blocker = -1;

  constructor(
    private readonly tables: CrowdTables,
    private readonly neighbours: Neighbours,
  ) {}

  /** Slows the drive in the body's decision, which must not be 0, and returns whether it had to. */
  restrain(own: number): boolean {
    const { floats, integers, decisionFloats, dt } = this.tables;
    const driveX = decisionFloats[own + Decision.DriveX];
    const driveY = decisionFloats[own + Decision.DriveY];
    const speed = Math.sqrt(driveX * driveX + driveY * driveY);
    const directionX = driveX / speed;
    const directionY = driveY / speed;
    const { count, record, dx, dy, distance } = this.neighbours;
    const isStalled = (integers[own + Field.Flags] & Flag.Stalled) !== 0;
    let pace = speed;
    this.leader = -1;
    this.blocker = -1;
    for (let i = 0; i < count; i++) {
      const ahead = dx[i] * directionX + dy[i] * directionY;
      if (ahead <= 0 && !isStalled) continue;
      const other = record[i];
      const touching = floats[own + Field.ContactRadius] + floats[other + Field.ContactRadius];
      const gap = distance[i] - touching;
      // However fast the two, and whatever a wall makes of their steps, neither centre gets past the other.
      const longestStep = Math.max(0, gap) / 2 + DEEPEST_SHARE * touching;
      if (ahead > 0 && pace * dt > longestStep) pace = longestStep / dt;

      const walks = (integers[other + Field.Flags] & Flag.Walking) !== 0;
      const lane = walks ? touching * LANE_SHARE : touching;
      const leastAhead = Math.max(0, distance[i] * distance[i] - lane * lane);
      if (ahead * Math.abs(ahead) <= leastAhead && !(isStalled && walks && this.meetsHeadOn(own, i, leastAhead)))
        continue;

      const leaving = Math.max(
        0,
        floats[other + Field.VelocityX] * directionX + floats[other + Field.VelocityY] * directionY,
      );
      const waits = walks && this.waitsFor(own, i);
      const allowed = waits
        ? leaving + (gap - QUEUE_GAP_METRES) / QUEUE_SECONDS
        : leaving + Math.min(LEAN_SPEED, (LEAN_SHARE * touching) / dt) + gap / BRAKING_SECONDS;
      if (waits && allowed < pace) this.leader = (other / RECORD_WORDS) | 0;
      if (!walks && gap < TOUCH_METRES) this.blocker = (other / RECORD_WORDS) | 0;
      pace = Math.max(0, Math.min(pace, allowed));
    }
    if (pace === speed) return false;
    decisionFloats[own + Decision.DriveX] = directionX * pace;
    decisionFloats[own + Decision.DriveY] = directionY * pace;
    return true;
  }

  /** Hemmed in, a body that veers only slides along the wall into whoever it meant to avoid; so its desired velocity counts too. */
  private meetsHeadOn(own: number, neighbour: number, leastAhead: number): boolean {
    const { floats } = this.tables;
    const other = this.neighbours.record[neighbour];
    const desiredX = floats[own + Field.DesiredX];
    const desiredY = floats[own + Field.DesiredY];
    const ahead = this.neighbours.dx[neighbour] * desiredX + this.neighbours.dy[neighbour] * desiredY;
    const alike = desiredX * floats[other + Field.DesiredX] + desiredY * floats[other + Field.DesiredY];
    return ahead * Math.abs(ahead) > leastAhead && alike < -0.5;
  }

  private waitsFor(own: number, neighbour: number): boolean {
    const { floats, integers } = this.tables;
    const { record, dx, dy } = this.neighbours;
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
}
