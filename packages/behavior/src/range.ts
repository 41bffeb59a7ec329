import { field, type Key } from "@populace/content";
import type { Nearness } from "@populace/navigation";
import { Keys } from "./blackboard/keys.js";
import type { Npc } from "./running/npc.js";

export const onFoot = field.boolean({
  default: true,
  summary: "The range is [measured on foot](movement.md#near-enough). If false, it is a straight line.",
});

/** A range to what is under the key, from centre to centre. Between large bodies it is longer than written. */
export function rangeTo({ bodies, blackboard, eid }: Npc, targetKey: Key, range: number): number {
  return range + bodies.extraReach(eid, blackboard.entity(targetKey));
}

/** Whether what is under the key is within range of `OwnerCoordinates` on foot. */
export function isNearOnFoot(npc: Npc, nearness: Nearness, targetKey: Key, range: number): boolean {
  const { blackboard, eid } = npc;
  const [from, goal] = [blackboard.point(Keys.OwnerCoordinates), blackboard.point(targetKey)];
  if (!from || !goal) return false;
  const isNear = nearness.isNear(eid, from, goal, range, blackboard.entity(targetKey));
  if (!isNear) npc.dryRun?.remark("it is further than that on foot");
  return isNear;
}
