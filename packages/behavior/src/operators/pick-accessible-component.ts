import { blackboardKey, outputKey } from "@populace/content";
import { SpatialIndex } from "@populace/core";
import { z } from "zod";
import { Keys } from "../keys.js";
import { ComponentNames } from "../utility/queries.js";
import { defineOperator, type Operator, Verdict } from "../vocabulary.js";

export const pickAccessibleComponent: Operator = defineOperator({
  name: "PickAccessibleComponentOperator",
  summary:
    "Stores the nearest other entity in range that has the `component` and that it can walk up to, its position, and the path. Invalid if there is none.",
  fields: {
    component: z.string(),
    rangeKey: blackboardKey("number"),
    targetKey: outputKey("coordinates").describe("Gets the position."),
    target: outputKey("entity", "Target").describe("Gets the entity."),
    pathfindKey: outputKey("path", "MovementPathfind"),
  },
  plan({ component, rangeKey, targetKey, target, pathfindKey }, npc) {
    const { world, entity, blackboard, transforms } = npc;
    const { x, y } = transforms;
    const [index, names] = [world.use(SpatialIndex), world.use(ComponentNames)];
    const reach = Math.max(0, blackboard.number(Keys.InteractRange)) || 0;
    const count = index.near(x[entity], y[entity], Math.max(0, blackboard.number(rangeKey)) || 0);
    const found = Array.from({ length: count }, (_, at) => index.entity[index.found[at]])
      .filter((other) => other !== entity && transforms.has[other] && names.hasAll(other, [component]))
      .sort((a, b) => transforms.distance(entity, a) - transforms.distance(entity, b))
      .find((other) => npc.canReach(x[other], y[other], reach));
    if (!found) return Verdict.Invalid;
    const result = npc.findPath(npc.agentProfiles.queryTo(entity, x[found], y[found], reach));
    if (!result) return Verdict.Waiting;
    if (result.status !== "found") return Verdict.Invalid;
    blackboard.setEntity(target, found);
    blackboard.set(targetKey, { x: x[found], y: y[found] });
    blackboard.set(pathfindKey, result.path);
    return Verdict.Valid;
  },
});
