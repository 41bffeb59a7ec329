import { field } from "@populace/content";
import { NO_ENTITY } from "@populace/core";
import { defineCondition } from "../define.js";
import { opaqueKey } from "../fields.js";
import type { Precondition } from "../vocabulary.js";

const coordinates = { targetKey: field.key("coordinates"), rangeKey: field.key("number") };

export const rangeConditions: readonly Precondition[] = [
  defineCondition({
    name: "CoordinatesInRangePrecondition",
    summary: "The coordinates are nearer to `OwnerCoordinates` than the range. False if there are none.",
    fields: coordinates,
    test: ({ targetKey, rangeKey }, { blackboard }) => blackboard.distanceTo(targetKey) < blackboard.number(rangeKey),
    claim: ({ targetKey, rangeKey }) => ({ subject: `${targetKey} within ${rangeKey}`, is: true }),
  }),
  defineCondition({
    name: "CoordinatesNotInRangePrecondition",
    summary: "The coordinates are at least the range away. False if there are none.",
    fields: coordinates,
    test: ({ targetKey, rangeKey }, { blackboard }) => blackboard.distanceTo(targetKey) >= blackboard.number(rangeKey),
    claim: ({ targetKey, rangeKey }) => ({ subject: `${targetKey} within ${rangeKey}`, is: false }),
  }),
  defineCondition({
    name: "TargetInRangePrecondition",
    summary: "The entity exists and is nearer than the range.",
    fields: { targetKey: field.key("entity"), rangeKey: field.key("number") },
    test: ({ targetKey, rangeKey }, { blackboard }) =>
      blackboard.entity(targetKey) !== NO_ENTITY && blackboard.distanceTo(targetKey) < blackboard.number(rangeKey),
  }),
  defineCondition({
    name: "TargetInLOSPrecondition",
    summary: "The entity is in range and in sight of where the NPC really stands.",
    fields: {
      targetKey: field.key("entity", { default: "Target" }),
      rangeKey: field.key("number", { default: "RangeKey" }),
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
