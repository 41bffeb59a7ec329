import { field, type Reference, reference, type Tagged } from "@populace/content";
import { defineOperator, defineService } from "../define.js";
import { bestCandidate } from "../utility/scoring.js";
import type { UtilityQuery } from "../vocabulary.js";

function tagsWithin({ proto: { value } }: { proto: Reference<UtilityQuery> }): Tagged[] {
  return [...value.query, ...value.considerations];
}

export const utility = defineOperator({
  name: "UtilityOperator",
  summary: "Stores the entity that the query `proto` scores highest, under both keys. Invalid if none scores above 0.",
  fields: {
    proto: reference<UtilityQuery>("utilityQuery"),
    key: field.output("entity", { default: "Target" }),
    keyCoordinates: field.output("coordinates", { default: "TargetCoordinates" }),
  },
  legacyFields: {
    key: field.output("entity", { default: "CombatTarget" }),
    keyCoordinates: field.output("coordinates", { default: "CombatTargetCoordinates" }),
  },
  tagsWithin,
  needsEnemy: ({ proto }) =>
    proto.value.query.every(({ definition }) => definition?.isFilter || definition?.addsOnlyEnemies),
  plan({ proto, key, keyCoordinates }, npc) {
    const best = bestCandidate(proto.value, npc);
    if (!best) return false;
    npc.blackboard.setEntity(key, best);
    npc.blackboard.setEntity(keyCoordinates, best);
    return true;
  },
});

export const utilityService = defineService({
  name: "UtilityService",
  summary: "Keeps `key` set to the best entity of the query `proto`, and clears it when there is none.",
  fields: {
    id: field.text({ optional: true }),
    proto: reference<UtilityQuery>("utilityQuery"),
    key: field.output("entity"),
    minCooldown: field.number({ min: 0, default: 0.25 }),
    maxCooldown: field.number({ min: 0, default: 0.6 }),
    hysteresis: field.number({
      min: 0,
      default: 0.25,
      summary: "Another entity replaces the stored one only if the product of its curves is higher by this share.",
    }),
  },
  tagsWithin,
  run({ proto, key, minCooldown, maxCooldown, hysteresis }, npc) {
    npc.blackboard.setEntity(key, bestCandidate(proto.value, npc, npc.blackboard.entity(key), hysteresis));
    return minCooldown + (maxCooldown - minCooldown) * npc.random();
  },
});
