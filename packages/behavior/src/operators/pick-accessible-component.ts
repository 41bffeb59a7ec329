import { field } from "@populace/content";
import { SpatialIndex } from "@populace/core";
import { Keys } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import { ComponentNames } from "../utility/queries.js";
import type { Operator } from "../vocabulary.js";

export const pickAccessibleComponent: Operator = defineOperator({
  name: "PickAccessibleComponentOperator",
  summary:
    "Stores the nearest other entity in range that has the `component` and that it can walk up to, its position, and the path. Invalid if there is none.",
  fields: {
    component: field.text(),
    rangeKey: field.key("number"),
    targetKey: field.output("coordinates", { summary: "Gets the position." }),
    target: field.output("entity", { default: "Target", summary: "Gets the entity." }),
    pathfindKey: field.output("path", { default: "MovementPathfind" }),
  },
  uses: { spatialIndex: SpatialIndex, componentNames: ComponentNames },
  plan({ component, rangeKey, targetKey, target, pathfindKey, spatialIndex, componentNames }, npc) {
    const { eid, blackboard, transforms } = npc;
    const [index, names] = [spatialIndex, componentNames];
    const reach = Math.max(0, blackboard.number(Keys.InteractRange)) || 0;
    const count = index.allAround(eid, Math.max(0, blackboard.number(rangeKey)) || 0);
    const found = Array.from({ length: count }, (_, at) => index.entity[index.found[at]])
      .filter((other) => other !== eid && transforms.has[other] && names.hasAll(other, [component]))
      .sort((a, b) => transforms.distance(eid, a) - transforms.distance(eid, b))
      .find((other) => npc.canReach(npc.crossings.footingOf(other), reach));
    if (!found) return false;
    const result = npc.findPath(npc.agentProfiles.queryTo(eid, npc.crossings.footingOf(found), reach));
    if (!result) return "waiting";
    if (result.status !== "found") return false;
    blackboard.setEntity(target, found);
    blackboard.set(targetKey, npc.crossings.footingOf(found));
    blackboard.set(pathfindKey, result.path);
    return true;
  },
});
