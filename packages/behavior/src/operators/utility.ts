import { outputKey, type Reference, reference, type Tagged } from "@populace/content";
import { z } from "zod";
import { bestCandidate, type UtilityQuery } from "../utility/scoring.js";
import { defineOperator, defineService, Verdict } from "../vocabulary.js";

function tagsWithin({ proto: { value } }: { proto: Reference<UtilityQuery> }): Tagged[] {
  return [...value.query, ...value.considerations];
}

export const utility = defineOperator({
  name: "UtilityOperator",
  summary: "Stores the entity that the query `proto` scores highest, under both keys. Invalid if none scores above 0.",
  fields: {
    proto: reference<UtilityQuery>("utilityQuery"),
    key: outputKey("entity", "Target"),
    keyCoordinates: outputKey("coordinates", "TargetCoordinates"),
  },
  legacyFields: {
    key: outputKey("entity", "CombatTarget"),
    keyCoordinates: outputKey("coordinates", "CombatTargetCoordinates"),
  },
  tagsWithin,
  plan({ proto, key, keyCoordinates }, npc) {
    const best = bestCandidate(proto.value, npc);
    if (!best) return Verdict.Invalid;
    npc.blackboard.setEntity(key, best);
    npc.blackboard.setEntity(keyCoordinates, best);
    return Verdict.Valid;
  },
});

export const utilityService = defineService({
  name: "UtilityService",
  summary: "Keeps `key` set to the best entity of the query `proto`, and clears it when there is none.",
  fields: {
    id: z.string().optional(),
    proto: reference<UtilityQuery>("utilityQuery"),
    key: outputKey("entity"),
    minCooldown: z.number().min(0).default(0.25),
    maxCooldown: z.number().min(0).default(0.6),
  },
  tagsWithin,
  run({ proto, key, minCooldown, maxCooldown }, npc) {
    npc.blackboard.setEntity(key, bestCandidate(proto.value, npc));
    return minCooldown + (maxCooldown - minCooldown) * npc.random();
  },
});
