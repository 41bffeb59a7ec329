import { blackboardKey } from "@populace/content";
import { NO_ENTITY } from "@populace/core";
import { opaqueKey } from "../fields.js";
import { definePrecondition, type Precondition } from "../vocabulary.js";

const coordinates = { targetKey: blackboardKey("coordinates"), rangeKey: blackboardKey("number") };

export const rangeConditions: readonly Precondition[] = [
  definePrecondition({
    name: "CoordinatesInRangePrecondition",
    summary: "The coordinates are nearer to `OwnerCoordinates` than the range. False if there are none.",
    fields: coordinates,
    test: ({ targetKey, rangeKey }, { blackboard }) => blackboard.distanceTo(targetKey) < blackboard.number(rangeKey),
    claim: ({ targetKey, rangeKey }) => ({ subject: `${targetKey} within ${rangeKey}`, is: true }),
  }),
  definePrecondition({
    name: "CoordinatesNotInRangePrecondition",
    summary: "The coordinates are at least the range away. False if there are none.",
    fields: coordinates,
    test: ({ targetKey, rangeKey }, { blackboard }) => blackboard.distanceTo(targetKey) >= blackboard.number(rangeKey),
    claim: ({ targetKey, rangeKey }) => ({ subject: `${targetKey} within ${rangeKey}`, is: false }),
  }),
  definePrecondition({
    name: "TargetInRangePrecondition",
    summary: "The entity exists and is nearer than the range.",
    fields: { targetKey: blackboardKey("entity"), rangeKey: blackboardKey("number") },
    test: ({ targetKey, rangeKey }, { blackboard }) =>
      blackboard.entity(targetKey) !== NO_ENTITY && blackboard.distanceTo(targetKey) < blackboard.number(rangeKey),
  }),
  definePrecondition({
    name: "TargetInLOSPrecondition",
    summary: "The entity is in range and in sight of where the NPC really stands.",
    fields: {
      targetKey: blackboardKey("entity", "Target"),
      rangeKey: blackboardKey("number", "RangeKey"),
      opaqueKey: opaqueKey(true),
    },
    test({ targetKey, rangeKey, opaqueKey: seesThroughGlass }, npc) {
      const target = npc.blackboard.entity(targetKey);
      if (target)
        npc.dryRun?.remark(
          npc.hasLineOfSight(target, Infinity, seesThroughGlass) ? "nothing blocks the view" : "the view is blocked",
        );
      return target !== NO_ENTITY && npc.hasLineOfSight(target, npc.blackboard.number(rangeKey), seesThroughGlass);
    },
  }),
];
