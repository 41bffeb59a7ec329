import { blackboardKey, outputKey } from "@populace/content";
import { length } from "@populace/core";
import { z } from "zod";
import { Keys } from "../keys.js";
import type { Npc } from "../npc.js";
import { defineOperator, type Operator, Status, Verdict } from "../vocabulary.js";

/** A goal that has moved this far from the route's end gets a new route. */
const DRIFT_METRES = 2.5;

const range = z.number().min(0).default(0.3).describe("How near is near enough, in metres.");

function awaitArrival(npc: Npc): Status {
  const outcome = npc.steering.outcomeOf(npc.entity);
  if (outcome === undefined) return Status.Running;
  return outcome === "arrived" ? Status.Done : npc.fail(outcome);
}

export const routeOperators: readonly Operator[] = [
  defineOperator({
    name: "RouteOperator",
    summary: "Finds a path to the coordinates under `targetKey`, and stores it and them. Invalid if there is none.",
    fields: {
      targetKey: blackboardKey("coordinates"),
      range,
      key: outputKey("path", "Route"),
      goalKey: outputKey("coordinates", "RouteGoal"),
    },
    plan({ targetKey, range: near, key, goalKey }, npc) {
      const goal = npc.blackboard.point(targetKey);
      if (!goal || npc.bodies.speed[npc.entity] === 0) return Verdict.Invalid;
      const result = npc.findPath(npc.agentProfiles.queryTo(npc.entity, goal.x, goal.y, near));
      if (!result) return Verdict.Waiting;
      if (result.status !== "found") return Verdict.Invalid;
      npc.blackboard.set(key, result.path);
      npc.blackboard.set(goalKey, goal);
      return Verdict.Valid;
    },
  }),
  defineOperator({
    name: "FollowRouteOperator",
    summary:
      "Walks the route that `RouteOperator` stored, and fails if the way stays blocked. With `wait`, later tasks are planned from the goal.",
    fields: {
      range,
      key: blackboardKey("path", "Route"),
      goalKey: blackboardKey("coordinates", "RouteGoal"),
      trackKey: blackboardKey("coordinates")
        .optional()
        .describe("It takes a new route whenever these coordinates are over 2.5 m from the goal."),
      wait: z.boolean().default(true).describe("If false, the tasks after it run while it walks."),
    },
    runsInBackground: ({ wait }) => !wait,
    lasts: () => Infinity,
    alwaysPlans: () => true,
    predictsOnly: true,
    plan({ goalKey, wait }, { blackboard }) {
      const goal = wait && blackboard.point(goalKey);
      if (goal) blackboard.set(Keys.OwnerCoordinates, goal);
      return Verdict.Valid;
    },
    start({ range: near, key, goalKey }, { blackboard, steering, entity }) {
      const goal = blackboard.point(goalKey);
      steering.moveTo(entity, goal?.x ?? 0, goal?.y ?? 0, { range: near, path: blackboard.path(key) });
      blackboard.delete(key);
      if (!goal) steering.end(entity, "targetGone");
    },
    update({ range: near, trackKey, wait }, npc) {
      const { steering, entity } = npc;
      const now = trackKey === undefined || !steering.has[entity] ? undefined : npc.blackboard.point(trackKey);
      if (now && length(now.x - steering.goalX[entity], now.y - steering.goalY[entity]) > DRIFT_METRES)
        steering.moveTo(entity, now.x, now.y, { range: near });
      return !wait && steering.outcomeOf(entity) === "cancelled" ? Status.Done : awaitArrival(npc);
    },
    stop: (_, { steering, entity }) => steering.release(entity),
  }),
  defineOperator({
    name: "AwaitArrivalOperator",
    summary: "Waits for the end of a move that runs in the background.",
    fields: {},
    lasts: () => Infinity,
    update: (_, { steering, entity }) =>
      steering.has[entity] && !steering.isHolding(entity) ? Status.Running : Status.Done,
  }),
  defineOperator({
    name: "StopOperator",
    summary: "Ends a move that runs in the background.",
    fields: {},
    start: (_, { steering, entity }) => steering.release(entity),
  }),
];
