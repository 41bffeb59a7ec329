import { field, type Key } from "@populace/content";
import type { Entity } from "@populace/core";
import { NO_SURFACE } from "@populace/core";
import { Nearness, placeAlong, Surfaces } from "@populace/navigation";
import type { MoveOutcome } from "@populace/steering";
import { Keys } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import { outlastsTask, shutdownState } from "../fields.js";
import { isNearOnFoot, onFoot, rangeTo } from "../range.js";
import type { Npc } from "../running/npc.js";
import type { Status } from "../running/status.js";
import { Shun } from "../unreachable-targets.js";

/** When no range key resolves. */
const CLOSE_METRES = 0.2;

function rangeOf({ targetKey, rangeKey }: { targetKey: Key; rangeKey: Key }, npc: Npc): number {
  const stored = npc.blackboard.number(rangeKey);
  return rangeTo(npc, targetKey, stored >= 0 ? stored : CLOSE_METRES);
}

/** Fails the task, and keeps the NPC from picking that target again at once. */
export function giveUpOn(npc: Npc, target: Entity, reason: string): Status {
  if (target) npc.unreachableTargets.shun(npc.eid, target, Shun.Avoided);
  return npc.fail(reason);
}

/** Fails the task for a move that has failed. */
export function failMove(npc: Npc, target: Entity, outcome: MoveOutcome): Status {
  const noWay = outcome === "unreachable" || outcome === "blocked" || outcome === "stuck";
  return noWay ? giveUpOn(npc, target, outcome) : npc.fail(outcome);
}

/** Whether a later task has turned a background move on another entity, whose outcome is then that task's to judge. */
function isRedirected({ steering, eid, world, blackboard }: Npc, targetKey: Key): boolean {
  return steering.keepNear[eid] === 1 && world.resolve(steering.target[eid]) !== blackboard.entity(targetKey);
}

export const moveTo = defineOperator({
  name: "MoveToOperator",
  summary:
    "Walks to within range of the coordinates or the entity under `targetKey`. Invalid without one, or if planning finds no path. Later tasks are planned from the goal. In the background it keeps near.",
  fields: {
    targetKey: field.key("coordinates", { default: "TargetCoordinates" }),
    rangeKey: field.key("number", { default: "MovementRange" }),
    onFoot,
    pathfindInPlanning: field.boolean({ default: true }),
    pathfindKey: field.output("path", { default: "MovementPathfind" }),
    removeKeyOnFinish: field.boolean({ default: true }),
    stopOnLineOfSight: field.boolean({ default: false }),
    shutdownState: shutdownState("TaskFinished"),
  },
  uses: { surfaces: Surfaces, nearness: Nearness },
  legacyFields: { targetKey: field.key("coordinates", { default: "MovementTarget" }) },
  runsInBackground: outlastsTask,

  plan(fields, npc) {
    const { targetKey, pathfindInPlanning, pathfindKey, surfaces, nearness } = fields;
    const { blackboard, eid } = npc;
    const goal = blackboard.point(targetKey);
    const target = blackboard.entity(targetKey);
    const range = Math.max(rangeOf(fields, npc), npc.steering.leastRange(eid, target));
    if (!goal || npc.transforms.surface[eid] === NO_SURFACE || surfaces.of(goal)?.groundAt(goal) === undefined) {
      if (goal) npc.dryRun?.remark("that is off the map");
      return false;
    }
    const isInRange = blackboard.distanceTo(targetKey) <= range;
    if (isInRange && (!fields.onFoot || isNearOnFoot(npc, nearness, targetKey, range))) return true;
    if (npc.bodies.speed[eid] === 0) {
      npc.dryRun?.remark("its speed is 0");
      return false;
    }

    const known = blackboard.path(pathfindKey);
    const leadsThere = known !== undefined && npc.transforms.overlaps.distance(placeAlong(known, -1), goal) === 0;
    if (pathfindInPlanning && !leadsThere) {
      const result = npc.findPath(npc.agentProfiles.queryTo(eid, goal, range));
      if (!result) return "waiting";
      if (result.status !== "found") {
        if (target) npc.unreachableTargets.shun(eid, target, Shun.Doubted);
        return false;
      }
      blackboard.set(pathfindKey, result.path);
    }
    // Later tasks are planned from there, so that their range checks pass.
    blackboard.set(Keys.OwnerCoordinates, blackboard.get(targetKey));
    return true;
  },

  start(fields, npc) {
    const { blackboard, steering, eid } = npc;
    blackboard.delete(Keys.OwnerCoordinates);
    const goal = blackboard.point(fields.targetKey);
    if (!goal) {
      steering.add(eid);
      steering.end(eid, "targetGone");
      return;
    }
    steering.moveTo(eid, goal, {
      range: rangeOf(fields, npc),
      straightRange: !fields.onFoot,
      target: blackboard.entity(fields.targetKey),
      keepNear: outlastsTask(fields),
      stopOnSight: fields.stopOnLineOfSight,
      path: blackboard.path(fields.pathfindKey),
    });
  },

  update(fields, npc) {
    const outcome = npc.steering.outcomeOf(npc.eid);
    if (outcome === undefined) return isRedirected(npc, fields.targetKey) ? "done" : npc.untilMoveEnds();
    // A background move has not failed just because a later task took over the movement and then released it.
    if (outcome === "arrived" || (outcome === "cancelled" && outlastsTask(fields))) return "done";
    return failMove(npc, npc.blackboard.entity(fields.targetKey), outcome);
  },

  stop({ targetKey, pathfindKey, removeKeyOnFinish }, { blackboard, steering, eid }) {
    steering.release(eid);
    blackboard.delete(pathfindKey);
    if (removeKeyOnFinish) blackboard.delete(targetKey);
  },
});
