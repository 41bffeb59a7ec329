import { defineOperator, type Finder, type Operator, Targets } from "@populace/behavior";
import { field, tagged } from "@populace/content";
import { Claims } from "../claims.js";

export const findTarget: Operator = defineOperator({
  name: "FindTargetOperator",
  summary: "Stores the first target that the `finder` offers and no team-mate has claimed. Invalid if there is none.",
  fields: { finder: tagged<Finder>("finder"), key: field.output("coordinates", { default: "Goal" }) },
  uses: { claims: Claims },
  tagsWithin: ({ finder }) => [finder],
  review({ finder }, _, diagnostics) {
    if (!finder.definition) diagnostics.error(finder.at, `no finder is called "${finder.name}"`);
  },
  plan({ finder, key, claims }, npc) {
    const targets = new Targets(1, (subject) => !claims.isTakenFrom(npc.eid, subject));
    finder.definition?.find(finder.fields, npc, targets);
    if (targets.values.length === 0) return npc.refuse("noTarget");
    npc.blackboard.set(key, targets.values[0]);
    return true;
  },
});
