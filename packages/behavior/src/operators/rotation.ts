import { angle, field } from "@populace/content";
import { clamp, type Entity, TAU, Transforms, type World, wrapAngle } from "@populace/core";
import { Motion } from "@populace/steering";
import { defineOperator } from "../define.js";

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
  fields: { targetKey: field.output("number", { default: "RotateTarget" }) },
  alwaysPlans: () => true,
  plan({ targetKey }, npc) {
    npc.blackboard.set(targetKey, npc.random() * TAU);
    return true;
  },
});

export const rotateToTarget = defineOperator({
  name: "RotateToTargetOperator",
  summary:
    "Turns to the direction under `targetKey`, at the radians a second under `rotateSpeedKey`, and then removes the key.",
  fields: {
    targetKey: field.key("number", { default: "RotateTarget" }),
    rotateSpeedKey: field.key("number", { default: "RotateSpeed" }),
    tolerance: angle(1).describe("How near is near enough, in degrees."),
  },
  lasts: () => 0,
  update({ targetKey, rotateSpeedKey, tolerance }, npc) {
    const direction = npc.blackboard.number(targetKey);
    const speed = npc.blackboard.number(rotateSpeedKey);
    if (Number.isNaN(direction)) return npc.fail("noTarget");
    if (!(speed > 0)) return npc.fail("immobile");
    const left = turnTowards(npc.world, npc.eid, direction, speed * npc.dt);
    return left <= Math.abs(tolerance) ? "done" : "running";
  },
  stop: ({ targetKey }, { blackboard }) => blackboard.delete(targetKey),
});
