import { field } from "@populace/content";
import { type Entity, Life, NO_ENTITY } from "@populace/core";
import { Keys } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import { Shun } from "../unreachable-targets.js";
import { addHostiles } from "../utility/queries.js";
import type { Operator } from "../vocabulary.js";

const MAX_CONSIDERED = 9;
/** Added to the present target's rating, so that it is not dropped for one barely nearer. */
const LOYALTY = 2;

function pickTarget(name: string, isRanged: boolean): Operator {
  return defineOperator({
    name,
    summary: isRanged
      ? "Like `PickMeleeTargetOperator`, but a clear shot within `RangedRange` will do too, and an NPC that cannot move needs only sight."
      : "Stores a living enemy that it can see and get at, preferring near ones and the one it has.",
    fields: {
      key: field.output("entity", { default: "CombatTarget" }),
      keyCoordinates: field.output("coordinates", { default: "CombatTargetCoordinates" }),
    },
    plan({ key, keyCoordinates }, npc) {
      const { blackboard, eid, transforms } = npc;
      const present = blackboard.entity(key);
      const vision = blackboard.number(Keys.VisionRadius);
      const range = Math.max(0, blackboard.number(Keys.MeleeRange) || 0);
      const needsOnlySight = isRanged && npc.bodies.speed[eid] === 0;
      const isFair = (target: Entity): boolean =>
        npc.vitals.life[target] === Life.Alive &&
        !npc.blackboards.isUntargetable(target, npc.eid) &&
        npc.unreachableTargets.levelOf(eid, target) !== Shun.Avoided;

      const canGetAt = (target: Entity): boolean =>
        npc.canReach(npc.crossings.footingOf(target), range + npc.bodies.extraReach(eid, target)) ||
        (isRanged && npc.hasLineOfSight(target, blackboard.number(Keys.RangedRange), false));

      const attacker = npc.hits.attackerOf(eid);
      const hostiles: Entity[] = [];
      addHostiles(npc, hostiles);
      const seen = hostiles
        .filter((target) => target !== present && isFair(target) && (target === attacker || npc.canSee(target, vision)))
        .sort((a, b) => transforms.distance(eid, a) - transforms.distance(eid, b))
        .slice(0, MAX_CONSIDERED);
      let best = NO_ENTITY;
      let highest = 0;
      for (const target of isFair(present) ? [present, ...seen] : seen) {
        const rating = (isRanged ? 4 : 50) / transforms.distance(eid, target) + (target === present ? LOYALTY : 0);
        if (rating <= highest) continue;
        if (!(needsOnlySight ? npc.canSee(target, vision) : canGetAt(target))) continue;
        highest = rating;
        best = target;
      }
      if (!best) return false;
      blackboard.setEntity(key, best);
      blackboard.setEntity(keyCoordinates, best);
      return true;
    },
  });
}

export const pickMeleeTarget = pickTarget("PickMeleeTargetOperator", false);
export const pickRangedTarget = pickTarget("PickRangedTargetOperator", true);
