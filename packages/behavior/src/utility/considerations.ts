import { clamp, Life } from "@populace/core";
import { Keys } from "../blackboard/keys.js";
import { defineConsideration } from "../define.js";
import { lifeState } from "../fields.js";
import type { Npc } from "../running/npc.js";
import type { Consideration } from "../vocabulary.js";
import { visionRadius } from "./vision.js";

/** A target at the very edge of vision does not flicker in and out. */
const VISION_SLACK_METRES = 0.5;

/** An attacker counts as no further off than this share of `VisionRadius`, since most curves make 0 of the whole. */
const ATTACKER_SHARE = 0.99;

function isAttacker({ hits, eid, candidate }: Npc): boolean {
  return hits.has[eid] === 1 && hits.attackerOf(eid) === candidate;
}

/** The one that it is after is only as far as it has got away. */
function distanceToCandidate({ blackboard, transforms, trails, eid, candidate }: Npc, range: number): number {
  const straight = transforms.distance(eid, candidate);
  const isFollowed = straight > range && blackboard.entity(Keys.Target) === candidate;
  return isFollowed ? trails.distance(eid, candidate, range) : straight;
}

function isIn(name: string, state: keyof typeof Life): Consideration {
  return defineConsideration({
    name,
    summary: `1 if the target is \`${state}\`, else 0.`,
    score: (_, { vitals, candidate }) => +(vitals.life[candidate] === Life[state]),
  });
}

export const considerations: readonly Consideration[] = [
  defineConsideration({
    name: "TargetDistanceCon",
    summary: "The distance, as a share of `VisionRadius`. For its last attacker it is 0.99 at most.",
    score(_, npc) {
      const radius = visionRadius(npc.blackboard);
      const share = distanceToCandidate(npc, radius) / radius;
      return share > ATTACKER_SHARE && isAttacker(npc) ? ATTACKER_SHARE : clamp(share, 0, 1);
    },
  }),
  isIn("TargetIsAliveCon", "Alive"),
  isIn("TargetIsCritCon", "Critical"),
  isIn("TargetIsDeadCon", "Dead"),
  defineConsideration({
    name: "TargetHealthCon",
    summary: "The share of its health that the target has left before it is `targetState`.",
    fields: { targetState: lifeState("Critical") },
    score({ targetState }, { vitals, candidate }) {
      const floor = targetState === Life.Dead ? 0 : vitals.criticalHealth[candidate];
      return vitals.has[candidate]
        ? clamp((vitals.health[candidate] - floor) / (vitals.maxHealth[candidate] - floor), 0, 1)
        : 0;
    },
  }),
  defineConsideration({
    name: "TargetInLOSCon",
    summary: "1 if the target is in sight within `VisionRadius` + 0.5 or, if it is its last attacker, at any distance.",
    score: (_, npc) =>
      +npc.canSee(npc.candidate, isAttacker(npc) ? Infinity : visionRadius(npc.blackboard) + VISION_SLACK_METRES),
  }),
  defineConsideration({
    name: "TargetInLOSOrCurrentCon",
    summary:
      "1 if the target is within `VisionRadius` + 0.5, and is in sight or is the one stored under `Target`. Its last attacker scores 1 wherever it is.",
    score(_, npc) {
      if (isAttacker(npc)) return 1;
      const range = visionRadius(npc.blackboard) + VISION_SLACK_METRES;
      const isCurrent = npc.blackboard.entity(Keys.Target) === npc.candidate;
      return +(isCurrent ? distanceToCandidate(npc, range) <= range : npc.canSee(npc.candidate, range));
    },
  }),
  defineConsideration({
    name: "OrderedTargetCon",
    summary: "1 if the target is `CurrentOrderedTarget`.",
    score: (_, { blackboard, candidate }) => +(blackboard.entity(Keys.CurrentOrderedTarget) === candidate),
  }),
];
