import { field, type Key } from "@populace/content";
import { type Given, NO_ENTITY } from "@populace/core";
import { Nearness } from "@populace/navigation";
import { defineCondition } from "../define.js";
import { opaqueKey } from "../fields.js";
import { isNearOnFoot, onFoot, rangeTo } from "../range.js";
import type { Npc } from "../running/npc.js";
import type { Precondition } from "../vocabulary.js";

const coordinates = { targetKey: field.key("coordinates"), rangeKey: field.key("number"), onFoot };
const uses = { nearness: Nearness };
type Coordinates = Given<typeof coordinates, typeof uses>;

/** Undefined if there are no coordinates, or there is no range. */
function isInRange({ targetKey, rangeKey, onFoot, nearness }: Coordinates, npc: Npc): boolean | undefined {
  const range = rangeTo(npc, targetKey, npc.blackboard.number(rangeKey));
  const distance = npc.blackboard.distanceTo(targetKey);
  if (Number.isNaN(distance) || Number.isNaN(range)) return undefined;
  return distance < range && (!onFoot || isNearOnFoot(npc, nearness, targetKey, range));
}

function subjectOf({ targetKey, rangeKey, onFoot }: { targetKey: Key; rangeKey: Key; onFoot: boolean }): string {
  return `${targetKey} within ${rangeKey}${onFoot ? "" : " in a straight line"}`;
}

export const rangeConditions: readonly Precondition[] = [
  defineCondition({
    name: "CoordinatesInRangePrecondition",
    summary: "The coordinates are nearer to `OwnerCoordinates` than the range. False if there are none.",
    fields: coordinates,
    uses,
    test: (fields, npc) => isInRange(fields, npc) === true,
    claim: (fields) => ({ subject: subjectOf(fields), is: true }),
  }),
  defineCondition({
    name: "CoordinatesNotInRangePrecondition",
    summary: "The coordinates are at least the range away. False if there are none.",
    fields: coordinates,
    uses,
    test: (fields, npc) => isInRange(fields, npc) === false,
    claim: (fields) => ({ subject: subjectOf(fields), is: false }),
  }),
  defineCondition({
    name: "TargetInRangePrecondition",
    summary: "The entity exists and is nearer than the range, in a straight line.",
    fields: { targetKey: field.key("entity"), rangeKey: field.key("number") },
    test: ({ targetKey, rangeKey }, npc) =>
      npc.blackboard.entity(targetKey) !== NO_ENTITY &&
      npc.blackboard.distanceTo(targetKey) < rangeTo(npc, targetKey, npc.blackboard.number(rangeKey)),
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
