import { cos, length, sin } from "@populace/core";
import { avoidedBy, Mover } from "@populace/navigation";
import { DECISION_WORDS, Decision, Field, Flag, RECORD_WORDS } from "./records.js";
import type { Collisions, CrowdTables } from "./tables.js";

/** Six of one size can touch a body at once. */
export const MAX_CONTACTS = 6;
/** Each round pushes the bodies apart a few times over, and then applies the pushes, which walls may cut short. */
const ROUNDS = 2;
const SWEEPS = 2;
/** Bodies that overlap part at up to this speed, or their own if that is more. */
const PARTING_SPEED = 4;
/** Two at rest may overlap this much, so that a settled crowd is quite still. */
const REST_METRES = 0.03;
const LEAST_OVERLAP_METRES = 2e-3;
/** In m/s. Above 0, so that two who overlap are parted even if neither advances. */
const LEAST_ADVANCE = 1e-4;
const GOLDEN_ANGLE = 2.399963;
/** In place of a share: it depends on how hard each of the two presses on. */
const STANDOFF = -1;
const MOVING = Flag.Walking | Flag.Dodging;

/**
 * Pushes apart the bodies that have stepped into each other. A push moves a body but gives it no momentum. Each job parts
 * the pairs that lie wholly in its own run of slots, and leaves the others for the main thread to part afterwards.
 */
export interface Contacts {
  begin(first: number, end: number): void;
  /** For a job: two slots that may touch. */
  note(slot: number, other: number): void;
  /** For the main thread: a pair that a job left. Enemies in a standoff cannot shove each other. */
  add(slot: number, other: number, isStandoff: boolean): void;
  /**
   * Parts the pairs, in the order that they came. The output is the number of pairs that were left, then those, and then
   * more pairs: a body that has made room, and the one that insisted on it.
   */
  finish(): Float64Array;
}

export function createContacts(tables: CrowdTables, collisions: Collisions): Contacts {
  const { floats, integers, decisionFloats, next, heights, isPushed, dt } = tables;
  const { item: entityIn } = tables.index;
  const { radius: exactRadius } = tables.bodies;
  // By pair. The system gives these memory only as far as they are used.
  const [one, two] = Array.from({ length: 2 }, () => new Int32Array(MAX_CONTACTS * tables.listed.length));
  const [apart, shareOfOne] = [new Float32Array(one.length), new Float32Array(one.length)];
  /** The slots pushed in this round, where each stood before, and by slot a 1 for each. */
  const pushed = new Int32Array(isPushed.length);
  const before = new Float64Array(next.length);
  const isInRound = new Uint8Array(isPushed.length);
  /** By slot: 1 if it has made room, and so may ask the same of those behind. */
  const hasMadeRoom = new Uint8Array(isPushed.length);
  const left: number[] = [];
  const madeRoom: number[] = [];
  const job = { first: 0, end: 0, pairs: 0, pushed: 0 };
  const body = new Mover();

  function begin(first: number, end: number): void {
    job.first = first;
    job.end = end;
    job.pairs = 0;
  }

  function note(slot: number, other: number): void {
    const flags = integers[slot * RECORD_WORDS + Field.Flags] | integers[other * RECORD_WORDS + Field.Flags];
    // Only the main thread knows who is a player's enemy.
    if (other < job.first || other >= job.end || flags & Flag.Driven) left.push(slot, other);
    else add(slot, other, false);
  }

  function add(slot: number, other: number, isStandoff: boolean): void {
    const own = slot * RECORD_WORDS;
    const theirs = other * RECORD_WORDS;
    const mine = inverseMass(own, theirs);
    const both = mine + inverseMass(theirs, own);
    if (both === 0 && !isStandoff) return;
    const pair = job.pairs++;
    const bothStand = ((integers[own + Field.Flags] | integers[theirs + Field.Flags]) & MOVING) === 0;
    one[pair] = slot;
    two[pair] = other;
    apart[pair] =
      floats[own + Field.ContactRadius] + floats[theirs + Field.ContactRadius] - (bothStand ? REST_METRES : 0);
    shareOfOne[pair] = isStandoff ? STANDOFF : mine / both;
  }

  /** How far one body is moved by another: a small one more than a large, and a standing one only if the other insists. */
  function inverseMass(own: number, theirs: number): number {
    const flags = integers[theirs + Field.Flags];
    const holdsGround = (integers[own + Field.Flags] & MOVING) === 0 && flags & MOVING && (flags & Flag.Insists) === 0;
    const radius = floats[own + Field.Radius];
    return floats[own + Field.TopSpeed] === 0 || holdsGround ? 0 : 1 / (radius * radius);
  }

  function finish(): Float64Array {
    for (let round = 0; round < ROUNDS; round++) {
      for (let sweep = 0; sweep < SWEEPS && (sweep === 0 || job.pushed > 0); sweep++) sweepPairs(sweep & 1);
      if (job.pushed === 0) break;
      applyPushes();
    }
    const output = new Float64Array(1 + left.length + madeRoom.length);
    output[0] = left.length / 2;
    output.set(left, 1);
    output.set(madeRoom, 1 + left.length);
    for (let i = 0; i < madeRoom.length; i += 2) hasMadeRoom[madeRoom[i]] = 0;
    left.length = 0;
    madeRoom.length = 0;
    return output;
  }

  function sweepPairs(isBackwards: number): void {
    const { pairs } = job;
    for (let i = 0; i < pairs; i++) {
      const pair = isBackwards ? pairs - 1 - i : i;
      const slot = one[pair];
      const other = two[pair];
      let dx = next[2 * other] - next[2 * slot];
      let dy = next[2 * other + 1] - next[2 * slot + 1];
      const nearest = apart[pair] - LEAST_OVERLAP_METRES;
      if (dx * dx + dy * dy >= nearest * nearest) continue;
      const distance = length(dx, dy);
      const overlap = apart[pair] - distance;
      if (distance > 1e-6) {
        dx /= distance;
        dy /= distance;
      } else {
        const serials = integers[slot * RECORD_WORDS + Field.Serial] + integers[other * RECORD_WORDS + Field.Serial];
        dx = cos(serials * GOLDEN_ANGLE);
        dy = sin(serials * GOLDEN_ANGLE);
      }
      let share = shareOfOne[pair];
      if (share === STANDOFF) {
        const mine = advance(slot, dx, dy);
        share = mine / (mine + advance(other, -dx, -dy));
      }
      if (share > 0) {
        notePush(slot, other);
        next[2 * slot] -= dx * overlap * share;
        next[2 * slot + 1] -= dy * overlap * share;
      }
      if (share < 1) {
        notePush(other, slot);
        next[2 * other] += dx * overlap * (1 - share);
        next[2 * other + 1] += dy * overlap * (1 - share);
      }
    }
  }

  /** How fast a body drives itself along a direction. Two that each give way by this much cannot shove each other. */
  function advance(slot: number, dx: number, dy: number): number {
    if (floats[slot * RECORD_WORDS + Field.TopSpeed] === 0) return 0;
    if ((integers[slot * RECORD_WORDS + Field.Flags] & (Flag.Active | Flag.Coasting)) === 0) return LEAST_ADVANCE;
    const own = slot * DECISION_WORDS;
    return Math.max(
      LEAST_ADVANCE,
      decisionFloats[own + Decision.DriveX] * dx + decisionFloats[own + Decision.DriveY] * dy,
    );
  }

  function notePush(slot: number, by: number): void {
    if (isInRound[slot] === 0) {
      const at = job.pushed++;
      isInRound[slot] = 1;
      pushed[at] = slot;
      before[2 * at] = next[2 * slot];
      before[2 * at + 1] = next[2 * slot + 1];
    }
    if (((integers[by * RECORD_WORDS + Field.Flags] & Flag.Insists) | hasMadeRoom[by]) === 0 || hasMadeRoom[slot])
      return;
    hasMadeRoom[slot] = 1;
    madeRoom.push(slot, by);
  }

  function applyPushes(): void {
    for (let at = 0; at < job.pushed; at++) {
      const slot = pushed[at];
      const own = slot * RECORD_WORDS;
      body.x = before[2 * at];
      body.y = before[2 * at + 1];
      body.z = heights[slot];
      body.radius = exactRadius[entityIn[slot]];
      body.climbing = (integers[own + Field.Flags] & Flag.Climbing) !== 0;
      body.barred = avoidedBy(tables.footing, entityIn[slot]);
      const pushX = next[2 * slot] - body.x;
      const pushY = next[2 * slot + 1] - body.y;
      const most = (Math.max(PARTING_SPEED, floats[own + Field.TopSpeed]) * dt) / ROUNDS;
      const scale = Math.min(1, most / length(pushX, pushY));
      collisions[integers[own + Field.Surface]]?.slide(body, pushX * scale, pushY * scale);
      next[2 * slot] = body.x;
      next[2 * slot + 1] = body.y;
      isPushed[slot] = 1;
      isInRound[slot] = 0;
    }
    job.pushed = 0;
  }

  return { begin, note, add, finish };
}
