import { definePrecondition } from "@populace/behavior";
import { blackboardKey, type TagDefinition } from "@populace/content";
import { type Entity, length } from "@populace/core";
import { Collider } from "@populace/navigation";
import { Squads } from "@populace/tactics";

/** With no room for a step this long to either side, a body cannot get out from behind another. */
const SIDESTEP_METRES = 1;

export const behindSquadmate: TagDefinition = definePrecondition({
  name: "BehindSquadmatePrecondition",
  summary: "A squadmate stands between it and the target, in a passage with no room to step aside.",
  needs: ["SquadMember"],
  fields: { targetKey: blackboardKey("coordinates", "LastKnownPosition") },
  test({ targetKey }, { world, entity, blackboard, transforms: { x, y }, bodies }) {
    const target = blackboard.point(targetKey);
    if (!target) return false;
    const metres = length(target.x - x[entity], target.y - y[entity]) || 1;
    const [dx, dy] = [(target.x - x[entity]) / metres, (target.y - y[entity]) / metres];
    const isInFront = (mate: Entity): boolean => {
      const [toX, toY] = [x[mate] - x[entity], y[mate] - y[entity]];
      const ahead = toX * dx + toY * dy;
      return ahead > 0 && ahead < metres && Math.abs(toX * dy - toY * dx) < SIDESTEP_METRES;
    };
    const hasRoom = (side: number): boolean =>
      world.use(Collider).canWalk(entity, x[entity] - dy * side, y[entity] + dx * side, bodies.radius[entity] / 2);
    return world.use(Squads).matesOf(entity).some(isInFront) && !hasRoom(SIDESTEP_METRES) && !hasRoom(-SIDESTEP_METRES);
  },
});
