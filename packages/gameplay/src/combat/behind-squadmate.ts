import { defineCondition } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import { type Entity, length } from "@populace/core";
import { ANY_FLOOR, BODY_METRES, Collider } from "@populace/navigation";
import { Squads } from "@populace/tactics";

/** With no room for a step this long to either side, a body cannot get out from behind another. */
const SIDESTEP_METRES = 1;

export const behindSquadmate: TagDefinition = defineCondition({
  name: "BehindSquadmatePrecondition",
  summary: "A squadmate stands between it and the target, in a passage with no room to step aside.",
  needs: ["SquadMember"],
  fields: { targetKey: field.key("coordinates", { default: "LastKnownPosition" }) },
  uses: { collider: Collider, squads: Squads },
  test({ targetKey, collider, squads }, { eid, blackboard, transforms: { x, y, z }, bodies }) {
    const target = blackboard.point(targetKey);
    if (!target) return false;
    const metres = length(target.x - x[eid], target.y - y[eid]) || 1;
    const [dx, dy] = [(target.x - x[eid]) / metres, (target.y - y[eid]) / metres];
    const isInFront = (mate: Entity): boolean => {
      const [toX, toY] = [x[mate] - x[eid], y[mate] - y[eid]];
      const ahead = toX * dx + toY * dy;
      const isLevel = Math.abs(z[mate] - z[eid] - ((target.z - z[eid]) * ahead) / metres) < BODY_METRES;
      return isLevel && ahead > 0 && ahead < metres && Math.abs(toX * dy - toY * dx) < SIDESTEP_METRES;
    };
    const hasRoom = (side: number): boolean =>
      collider.canWalk(eid, x[eid] - dy * side, y[eid] + dx * side, ANY_FLOOR, bodies.radius[eid] / 2);
    return squads.matesOf(eid).some(isInFront) && !hasRoom(SIDESTEP_METRES) && !hasRoom(-SIDESTEP_METRES);
  },
});
