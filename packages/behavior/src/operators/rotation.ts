import { angle, field } from "@populace/content";
import { TAU } from "@populace/core";
import { defineOperator } from "../define.js";
import { Turning } from "../posture/turning.js";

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
  uses: { turning: Turning },
  lasts: () => 0,
  update({ targetKey, rotateSpeedKey, tolerance, turning }, npc) {
    const direction = npc.blackboard.number(targetKey);
    const speed = npc.blackboard.number(rotateSpeedKey);
    if (Number.isNaN(direction)) return npc.fail("noTarget");
    if (!(speed > 0)) return npc.fail("immobile");
    const left = turning.turnTowards(npc.eid, direction, speed * npc.dt);
    return left <= Math.abs(tolerance) ? "done" : "running";
  },
  stop: ({ targetKey }, { blackboard }) => blackboard.delete(targetKey),
});
