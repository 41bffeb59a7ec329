import { Detail, type Entity, Life, NO_ENTITY, wholeTicks } from "@populace/core";
import { Gait, SQUEEZED_SHARE, Stall } from "../motion.js";
import { groundSpeed } from "./ground.js";
import { Crowding, Field, Flag, Outcome, PASSAGE_SHIFT, RECORD_WORDS, TURN_SHIFT } from "./records.js";
import { type Collisions, type CrowdTables, Frame } from "./tables.js";

/** A body at rest checks for overlaps only this often. */
const REST_CHECK_SECONDS = 0.25;
/** Right of way goes to the one with less far to go, but time under way counts too: a stream of short moves must not starve a long one. */
const RANK_METRES_PER_SECOND = 3;
/** Fast ground does not bring a body to its waypoint in less than this, or it would overshoot. */
const APPROACH_SECONDS = 0.15;
/** By `Gait`, and by `Stall`. */
const GAIT_FLAGS = Int32Array.of(0, Flag.Walking, Flag.Dodging);
const STALL_FLAGS = Int32Array.of(0, Flag.Stalled, Flag.Stalled | Flag.Impatient, Flag.Stalled | Flag.Gridlocked);

/** The pass that writes each listed entity's record from its columns, and marks it with an `Outcome`. */
export function createRecorder(tables: CrowdTables, collisions: Collisions): (first: number, end: number) => void {
  const { listed, marks, floats, integers, heights, frame, serial, stepsPerChoice, lastFlowAt, lastOpposedAt } = tables;
  const { x, y, z, surface } = tables.transforms;
  const { radius, speed, vx, vy, climbing } = tables.bodies;
  const { gait, desiredX, desiredY, desiredSpeed, remaining, chaseTarget, driveX, driveY } = tables.motion;
  const { turn, crowding, stalled, leader, bearsRightUntil, pushedAt, seniority, passage } = tables.motion;
  const { squeezesUntil, insistsUntil, opposedAt } = tables.motion;
  const { slotOf, x: sortedX, y: sortedY } = tables.index;
  const { cruisesUntil, flowAt, beyond } = tables.steering;
  const { life } = tables.vitals;
  const { detail } = tables.attention;
  const { has: aloft } = tables.airborne;
  const { has: isCrossing } = tables.crossings;
  const rankPerTick = RANK_METRES_PER_SECOND / tables.tickRate;
  const restTicks = wholeTicks(REST_CHECK_SECONDS, tables.tickRate) | 0;

  function applyGround(entity: Entity, own: number): void {
    const factor = groundSpeed(tables, collisions, entity);
    const wanted = floats[own + Field.DesiredSpeed];
    const most = Math.max(wanted, (remaining[entity] - beyond[entity]) / APPROACH_SECONDS);
    floats[own + Field.DesiredSpeed] = Math.min(wanted * factor, most);
    if (factor > 1) floats[own + Field.TopSpeed] *= factor;
  }

  return function record(first, end) {
    const tick = frame[Frame.Tick] | 0;
    const hasHeights = frame[Frame.HasHeights] === 1;
    const hasGround = frame[Frame.HasGround] === 1;
    const restPhase = (tick % restTicks) | 0;
    const choicePhase = (frame[Frame.Step] % stepsPerChoice) | 0;
    for (let i = first; i < end; i++) {
      const entity = listed[i];
      const slot = slotOf[entity];
      const own = slot * RECORD_WORDS;
      const acts = life[entity] <= Life.Alive && (aloft[entity] | isCrossing[entity]) === 0;
      const number = serial[entity] & 0x3fffffff;
      const stands = gait[entity] === Gait.Standing;
      // A step starts from where the index has the body, and a brain may have nudged it since.
      if (sortedX[slot] !== x[entity] || sortedY[slot] !== y[entity]) {
        sortedX[slot] = x[entity];
        sortedY[slot] = y[entity];
      }
      if (hasHeights) heights[slot] = z[entity];
      const share = squeezesUntil[entity] > tick ? SQUEEZED_SHARE : 1;
      let flags = (passage[entity] << PASSAGE_SHIFT) | (climbing[entity] * Flag.Climbing);
      if (insistsUntil[entity] >= tick) flags |= Flag.Insists;
      floats[own + Field.VelocityX] = vx[entity];
      floats[own + Field.VelocityY] = vy[entity];
      floats[own + Field.ContactRadius] = acts ? radius[entity] * share : 0;
      floats[own + Field.Radius] = radius[entity];
      floats[own + Field.TopSpeed] = speed[entity];
      integers[own + Field.Surface] = surface[entity];
      integers[own + Field.Serial] = number;
      integers[own + Field.Flags] = flags;
      const atRest = stands && vx[entity] === 0 && vy[entity] === 0;
      if (speed[entity] === 0 || !acts) {
        marks[i] = speed[entity] === 0 || atRest ? Outcome.Nothing : Outcome.Halt;
        continue;
      }
      marks[i] = Outcome.Position;
      if (atRest && (detail[entity] === Detail.Asleep || (restPhase + number) % restTicks !== 0)) continue;

      floats[own + Field.DesiredX] = desiredX[entity];
      floats[own + Field.DesiredY] = desiredY[entity];
      floats[own + Field.Rank] = remaining[entity] - (tick - seniority[entity]) * rankPerTick;
      floats[own + Field.DriveX] = driveX[entity];
      floats[own + Field.DriveY] = driveY[entity];
      lastFlowAt[entity] = flowAt[entity];
      lastOpposedAt[entity] = opposedAt[entity];
      const phase = (choicePhase + number) % stepsPerChoice;
      const isPushed = pushedAt[entity] >= tick - 2;
      if (crowding[entity] === Crowding.Coasting && phase > 0 && cruisesUntil[entity] > tick && !isPushed) {
        integers[own + Field.Flags] = flags | Flag.Walking | Flag.Coasting;
        continue;
      }
      flags |= Flag.Active | GAIT_FLAGS[gait[entity]];
      if (crowding[entity] !== Crowding.Near) flags |= Flag.Alone;
      if (leader[entity] !== NO_ENTITY) flags |= Flag.Waiting;
      // In a crush, gaps open and close quickly; but not in a queue.
      if (phase === 0 || (flags & Flag.Waiting && (phase & 1) === 0 && stalled[entity] === Stall.None))
        flags |= Flag.Choosing;
      if (isPushed) flags |= Flag.Pushed;
      if (flags & Flag.Walking)
        flags |= STALL_FLAGS[stalled[entity]] | (bearsRightUntil[entity] >= tick ? Flag.BearsRight : 0);
      integers[own + Field.Flags] = flags | (turn[entity] << TURN_SHIFT);
      integers[own + Field.ChaseTarget] = !stands && chaseTarget[entity] ? slotOf[chaseTarget[entity]] : -1;
      floats[own + Field.DesiredSpeed] = stands ? 0 : desiredSpeed[entity];
      floats[own + Field.Remaining] = remaining[entity];
      if (hasGround) applyGround(entity, own);
      marks[i] = Outcome.Decision;
    }
  };
}
