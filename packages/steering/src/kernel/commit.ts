import { type Entity, NO_ENTITY } from "@populace/core";
import { CLIMB_OFF_METRES, Mover } from "@populace/navigation";
import { Gait } from "../motion.js";
import { DECISION_WORDS, Decision, Outcome } from "./records.js";
import { type Collisions, type CrowdTables, Frame } from "./tables.js";

/** The pass that writes the step back into each listed entity's columns. */
export function createCommit(tables: CrowdTables, collisions: Collisions): (first: number, end: number) => void {
  const { listed, marks, decisionFloats, decisionIntegers, next, heights, isPushed, frame } = tables;
  // `Transforms.move` is there to wake the dormant, and none of these is.
  const [x, y] = [tables.transforms.x as Float64Array, tables.transforms.y as Float64Array];
  const z = tables.transforms.z as Float64Array;
  const { facing, surface } = tables.transforms;
  const { vx, vy, radius, climbing } = tables.bodies;
  const { gait, turn, crowding, driveX, driveY, leader, blocker, aimsUntil, pushedAt } = tables.motion;
  const { slotOf, item: entityIn } = tables.index;
  const stepsPerSecond = 1 / tables.dt;
  const body = new Mover();

  function climbOff(entity: Entity, slot: number): void {
    body.x = next[2 * slot];
    body.y = next[2 * slot + 1];
    body.z = z[entity];
    if (body.x === x[entity] && body.y === y[entity]) return;
    if (!collisions[surface[entity]]?.isByClimbable(body, radius[entity] + CLIMB_OFF_METRES)) climbing[entity] = 0;
  }

  function land(entity: Entity, slot: number): void {
    body.x = next[2 * slot];
    body.y = next[2 * slot + 1];
    body.z = heights[slot];
    if (body.x === x[entity] && body.y === y[entity]) return;
    collisions[surface[entity]]?.land(body);
    z[entity] = body.z;
  }

  return function commit(first, end) {
    const tick = frame[Frame.Tick] | 0;
    const hasHeights = frame[Frame.HasHeights] === 1;
    for (let i = first; i < end; i++) {
      const outcome = marks[i];
      if (outcome === Outcome.Nothing) continue;
      const entity = listed[i];
      const slot = slotOf[entity];
      if (climbing[entity] === 1) climbOff(entity, slot);
      if (hasHeights) land(entity, slot);
      // No call may follow: a thread is ended only at a call or a loop, so a body is then done whole, or not at all.
      marks[i] = Outcome.Nothing;
      vx[entity] = (next[2 * slot] - x[entity]) * stepsPerSecond;
      vy[entity] = (next[2 * slot + 1] - y[entity]) * stepsPerSecond;
      x[entity] = next[2 * slot];
      y[entity] = next[2 * slot + 1];
      if (isPushed[slot] === 1) pushedAt[entity] = tick;
      if (outcome === Outcome.Halt) {
        driveX[entity] = 0;
        driveY[entity] = 0;
      }
      if (outcome !== Outcome.Decision) continue;
      const own = slot * DECISION_WORDS;
      const leaderSlot = decisionIntegers[own + Decision.Leader];
      const blockerSlot = decisionIntegers[own + Decision.Blocker];
      driveX[entity] = decisionFloats[own + Decision.DriveX];
      driveY[entity] = decisionFloats[own + Decision.DriveY];
      turn[entity] = decisionIntegers[own + Decision.Turn];
      crowding[entity] = decisionIntegers[own + Decision.Crowding];
      leader[entity] = leaderSlot < 0 ? NO_ENTITY : entityIn[leaderSlot];
      blocker[entity] = blockerSlot < 0 ? NO_ENTITY : entityIn[blockerSlot];
      if (gait[entity] !== Gait.Standing && aimsUntil[entity] < tick)
        facing[entity] = decisionFloats[own + Decision.Facing];
    }
  };
}
