import { blackboardKey, type Key, outputKey } from "@populace/content";
import type { Entity } from "@populace/core";
import { POINT_FIELDS, Terrain } from "@populace/navigation";
import type { MoveOutcome } from "@populace/steering";
import { z } from "zod";
import { outlastsTask, shutdownState } from "../fields.js";
import { Keys } from "../keys.js";
import type { Npc } from "../npc.js";
import { Shun, UnreachableTargets } from "../unreachable-targets.js";
import { defineOperator, Status, Verdict } from "../vocabulary.js";

/** When no range key resolves. */
const CLOSE_METRES = 0.2;

function rangeFrom(stored: number): number {
  return stored >= 0 ? stored : CLOSE_METRES;
}

/** Fails the task, and keeps the NPC from picking that target again at once. */
export function giveUpOn(npc: Npc, target: Entity, reason: string): Status {
  if (target) npc.world.use(UnreachableTargets).shun(npc.entity, target, Shun.Avoided);
  return npc.fail(reason);
}

/** Fails the task for a move that has failed. */
export function failMove(npc: Npc, target: Entity, outcome: MoveOutcome): Status {
  const noWay = outcome === "unreachable" || outcome === "blocked" || outcome === "stuck";
  return noWay ? giveUpOn(npc, target, outcome) : npc.fail(outcome);
}

/** Whether a later task has turned a background move on another entity, whose outcome is then that task's to judge. */
function isRedirected({ steering, entity, world, blackboard }: Npc, targetKey: Key): boolean {
  return steering.keepNear[entity] === 1 && world.resolve(steering.target[entity]) !== blackboard.entity(targetKey);
}

export const moveTo = defineOperator({
  name: "MoveToOperator",
  summary:
    "Walks to within range of the coordinates or the entity under `targetKey`. Invalid without one, or if planning finds no path. Later tasks are planned from the goal. In the background it keeps near.",
  fields: {
    targetKey: blackboardKey("coordinates", "TargetCoordinates"),
    rangeKey: blackboardKey("number", "MovementRange"),
    pathfindInPlanning: z.boolean().default(true),
    pathfindKey: outputKey("path", "MovementPathfind"),
    removeKeyOnFinish: z.boolean().default(true),
    stopOnLineOfSight: z.boolean().default(false),
    shutdownState: shutdownState("TaskFinished"),
  },
  legacyFields: { targetKey: blackboardKey("coordinates", "MovementTarget") },
  runsInBackground: outlastsTask,
  lasts: () => Infinity,

  plan({ targetKey, rangeKey, pathfindInPlanning, pathfindKey }, npc) {
    const { blackboard, entity, world } = npc;
    const goal = blackboard.point(targetKey);
    const range = rangeFrom(blackboard.number(rangeKey));
    if (!goal || npc.transforms.grid[entity] < 0 || !world.use(Terrain).gridAt(goal.x, goal.y)) {
      if (goal) npc.dryRun?.remark("that is off the map");
      return Verdict.Invalid;
    }
    if (blackboard.distanceTo(targetKey) <= range) return Verdict.Valid;
    if (npc.bodies.speed[entity] === 0) {
      npc.dryRun?.remark("its speed is 0");
      return Verdict.Invalid;
    }

    const known = blackboard.path(pathfindKey)?.points;
    const leadsThere = known?.at(-POINT_FIELDS) === goal.x && known.at(1 - POINT_FIELDS) === goal.y;
    if (pathfindInPlanning && !leadsThere) {
      const result = npc.findPath(npc.agentProfiles.queryTo(entity, goal.x, goal.y, range));
      if (!result) return Verdict.Waiting;
      if (result.status !== "found") {
        const target = blackboard.entity(targetKey);
        if (target) world.use(UnreachableTargets).shun(entity, target, Shun.Doubted);
        return Verdict.Invalid;
      }
      blackboard.set(pathfindKey, result.path);
    }
    // Later tasks are planned from there, so that their range checks pass.
    blackboard.set(Keys.OwnerCoordinates, blackboard.get(targetKey));
    return Verdict.Valid;
  },

  start(fields, { blackboard, steering, entity }) {
    blackboard.delete(Keys.OwnerCoordinates);
    const goal = blackboard.point(fields.targetKey);
    if (!goal) {
      steering.add(entity);
      steering.end(entity, "targetGone");
      return;
    }
    steering.moveTo(entity, goal.x, goal.y, {
      range: rangeFrom(blackboard.number(fields.rangeKey)),
      target: blackboard.entity(fields.targetKey),
      keepNear: outlastsTask(fields),
      stopOnSight: fields.stopOnLineOfSight,
      path: blackboard.path(fields.pathfindKey),
    });
  },

  update(fields, npc) {
    const outcome = npc.steering.outcomeOf(npc.entity);
    if (outcome === undefined) return isRedirected(npc, fields.targetKey) ? Status.Done : npc.untilMoveEnds();
    // In the background, it is no failure that a later task has taken over the legs, and then finished with them.
    if (outcome === "arrived" || (outcome === "cancelled" && outlastsTask(fields))) return Status.Done;
    return failMove(npc, npc.blackboard.entity(fields.targetKey), outcome);
  },

  stop({ targetKey, pathfindKey, removeKeyOnFinish }, { blackboard, steering, entity }) {
    steering.release(entity);
    blackboard.delete(pathfindKey);
    if (removeKeyOnFinish) blackboard.delete(targetKey);
  },
});
