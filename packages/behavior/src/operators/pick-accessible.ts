import { field } from "@populace/content";
import { placeAlong } from "@populace/navigation";
import { defineOperator } from "../define.js";

const DEFAULT_RANGE_METRES = 7;
/** Bounds the flood that one plan step can ask for. */
const MAX_RANGE_METRES = 256;

export const pickAccessible = defineOperator({
  name: "PickAccessibleOperator",
  summary:
    "Picks a random spot that can be walked to within the range (7 if that is 0, and 256 at most), and stores it and the path to it.",
  fields: {
    rangeKey: field.key("number"),
    targetCoordinates: field.output("coordinates", { default: "TargetCoordinates" }),
    targetKey: field.output("coordinates", {
      optional: true,
      summary: "The legacy dialect's name for `targetCoordinates`.",
    }),
    pathfindKey: field.output("path", { default: "MovementPathfind" }),
  },
  plan({ rangeKey, targetCoordinates, targetKey, pathfindKey }, npc) {
    const { blackboard } = npc;
    const range = blackboard.number(rangeKey);
    const reach = range > 0 ? Math.min(range, MAX_RANGE_METRES) : DEFAULT_RANGE_METRES;
    const result = npc.findPath(npc.agentProfiles.queryAround(npc.eid, reach, npc.random()));
    if (!result) return "waiting";
    if (result.status !== "found") return false;
    blackboard.set(targetKey ?? targetCoordinates, placeAlong(result.path, -1));
    blackboard.set(pathfindKey, result.path);
    return true;
  },
});
