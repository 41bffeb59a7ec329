import { clamp, Life } from "@populace/core";
import { lifeState } from "../fields.js";
import { Keys } from "../keys.js";
import { type Consideration, defineConsideration } from "../vocabulary.js";
import { visionRadius } from "./vision.js";

/** A target at the very edge of vision does not flicker in and out. */
const VISION_SLACK_METRES = 0.5;

function isIn(name: string, state: keyof typeof Life): Consideration {
  return defineConsideration({
    name,
    summary: `1 if the target is \`${state}\`, else 0.`,
    fields: {},
    measure: (_, { vitals }, target) => +(vitals.life[target] === Life[state]),
  });
}

export const considerations: readonly Consideration[] = [
  defineConsideration({
    name: "TargetDistanceCon",
    summary: "The distance, as a share of `VisionRadius`.",
    fields: {},
    measure: (_, { transforms, entity, blackboard }, target) =>
      clamp(transforms.distance(entity, target) / visionRadius(blackboard), 0, 1),
  }),
  isIn("TargetIsAliveCon", "Alive"),
  isIn("TargetIsCritCon", "Critical"),
  isIn("TargetIsDeadCon", "Dead"),
  defineConsideration({
    name: "TargetHealthCon",
    summary: "The share of its health that the target has left before it is `targetState`.",
    fields: { targetState: lifeState("Critical") },
    measure({ targetState }, { vitals }, target) {
      const floor = targetState === Life.Dead ? 0 : vitals.criticalHealth[target];
      return vitals.has[target] ? clamp((vitals.health[target] - floor) / (vitals.maxHealth[target] - floor), 0, 1) : 0;
    },
  }),
  defineConsideration({
    name: "TargetInLOSCon",
    summary: "1 if the target is in sight within `VisionRadius` + 0.5.",
    fields: {},
    measure: (_, npc, target) => +npc.canSee(target, visionRadius(npc.blackboard) + VISION_SLACK_METRES),
  }),
  defineConsideration({
    name: "TargetInLOSOrCurrentCon",
    summary: "1 if the target is within `VisionRadius` + 0.5, and is in sight or is the one stored under `Target`.",
    fields: {},
    measure(_, npc, target) {
      const range = visionRadius(npc.blackboard) + VISION_SLACK_METRES;
      const isCurrent = npc.blackboard.entity(Keys.Target) === target;
      return +(isCurrent ? npc.transforms.distance(npc.entity, target) <= range : npc.canSee(target, range));
    },
  }),
  defineConsideration({
    name: "OrderedTargetCon",
    summary: "1 if the target is `CurrentOrderedTarget`.",
    fields: {},
    measure: (_, { blackboard }, target) => +(blackboard.entity(Keys.CurrentOrderedTarget) === target),
  }),
];
