import { angle, blackboardKey, outputKey } from "@populace/content";
import { clamp, type Entity, TAU, Transforms, type World, wrapAngle } from "@populace/core";
import { Motion } from "@populace/steering";
import { defineOperator, Status, Verdict } from "../vocabulary.js";

/** Turns an entity by at most `limit` radians, in place of the way it walks. Returns how far it still has to turn. */
export function turnTowards(world: World, entity: Entity, direction: number, limit: number): number {
  const { facing } = world.use(Transforms);
  const offset = wrapAngle(direction - facing[entity]);
  const turn = clamp(offset, -limit, limit);
  facing[entity] = wrapAngle(facing[entity] + turn);
  world.use(Motion).aimsUntil[entity] = world.tick;
  return Math.abs(offset - turn);
}

export const pickRandomRotation = defineOperator({
  name: "PickRandomRotationOperator",
  summary: "Stores a random direction, in radians.",
  fields: { targetKey: outputKey("number", "RotateTarget") },
  alwaysPlans: () => true,
  plan({ targetKey }, npc) {
    npc.blackboard.set(targetKey, npc.random() * TAU);
    return Verdict.Valid;
  },
});

export const rotateToTarget = defineOperator({
  name: "RotateToTargetOperator",
  summary:
    "Turns to the direction under `targetKey`, at the radians a second under `rotateSpeedKey`, and then removes the key.",
  fields: {
    targetKey: blackboardKey("number", "RotateTarget"),
    rotateSpeedKey: blackboardKey("number", "RotateSpeed"),
    tolerance: angle(1).describe("How near is near enough, in degrees."),
  },
  update({ targetKey, rotateSpeedKey, tolerance }, npc) {
    const direction = npc.blackboard.number(targetKey);
    const speed = npc.blackboard.number(rotateSpeedKey);
    if (Number.isNaN(direction)) return npc.fail("noTarget");
    if (!(speed > 0)) return npc.fail("immobile");
    const left = turnTowards(npc.world, npc.entity, direction, speed * npc.dt);
    return left <= Math.abs(tolerance) ? Status.Done : Status.Running;
  },
  stop: ({ targetKey }, { blackboard }) => blackboard.delete(targetKey),
});
