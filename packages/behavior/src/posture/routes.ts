import { field, type Key } from "@populace/content";
import { NO_SURFACE, placeAt } from "@populace/core";
import { Keys } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import type { Npc } from "../running/npc.js";
import type { Status } from "../running/status.js";
import { Shun } from "../unreachable-targets.js";
import type { Operator } from "../vocabulary.js";
import { trackedUnder } from "./turning.js";

/** A goal gets a new route once it has moved by this share of the way to it, or by this many metres. */
const DRIFT_SHARE = 0.1;
const DRIFT_METRES = 2.5;

const NOWHERE = placeAt(NO_SURFACE, 0, 0, 0);

const range = field.number({ min: 0, default: 0.3, summary: "How near is near enough, in metres." });

/** Large bodies cannot come as near to each other. */
function rangeFor({ range: near, trackKey }: { range: number; trackKey?: Key }, npc: Npc): number {
  return trackKey === undefined ? near : near + npc.bodies.extraReach(npc.eid, trackedUnder(npc, trackKey));
}

function awaitArrival(npc: Npc): Status {
  const outcome = npc.steering.outcomeOf(npc.eid);
  if (outcome === undefined) return "running";
  return outcome === "arrived" ? "done" : npc.fail(outcome);
}

export const routeOperators: readonly Operator[] = [
  defineOperator({
    name: "RouteOperator",
    summary: "Finds a path to the coordinates under `targetKey`, and stores it and them. Invalid if there is none.",
    fields: {
      targetKey: field.key("coordinates"),
      range,
      key: field.output("path", { default: "Route" }),
      goalKey: field.output("coordinates", { default: "RouteGoal" }),
    },
    plan({ targetKey, range: near, key, goalKey }, npc) {
      const goal = npc.blackboard.point(targetKey);
      if (!goal || npc.bodies.speed[npc.eid] === 0) return false;
      const target = trackedUnder(npc, targetKey);
      const result = npc.findPath(
        npc.agentProfiles.queryTo(npc.eid, goal, near + npc.bodies.extraReach(npc.eid, target)),
      );
      if (!result) return "waiting";
      if (result.status !== "found") {
        if (target) npc.unreachableTargets.shun(npc.eid, target, Shun.Doubted);
        return false;
      }
      npc.blackboard.set(key, result.path);
      npc.blackboard.set(goalKey, goal);
      return true;
    },
  }),
  defineOperator({
    name: "FollowRouteOperator",
    summary:
      "Walks the route that `RouteOperator` stored, and fails if the way stays blocked. With `wait`, later tasks are planned from the goal.",
    fields: {
      range,
      key: field.key("path", { default: "Route" }),
      goalKey: field.key("coordinates", { default: "RouteGoal" }),
      trackKey: field.key("coordinates", {
        optional: true,
        summary:
          "It takes a new route whenever these coordinates have left the goal by a tenth of the way there, or by 2.5 m.",
      }),
      wait: field.boolean({ default: true, summary: "If false, the tasks after it run while it walks." }),
    },
    runsInBackground: ({ wait }) => !wait,
    alwaysPlans: () => true,
    predictsOnly: true,
    plan({ goalKey, wait }, { blackboard }) {
      const goal = wait && blackboard.point(goalKey);
      if (goal) blackboard.set(Keys.OwnerCoordinates, goal);
      return true;
    },
    start(fields, npc) {
      const { key, goalKey } = fields;
      const { blackboard, steering, eid } = npc;
      const goal = blackboard.point(goalKey);
      steering.moveTo(eid, goal ?? NOWHERE, { range: rangeFor(fields, npc), path: blackboard.path(key) });
      blackboard.delete(key);
      if (!goal) steering.end(eid, "targetGone");
    },
    update(fields, npc) {
      const { trackKey, wait } = fields;
      const { steering, eid } = npc;
      const now = trackKey === undefined || !steering.has[eid] ? undefined : npc.blackboard.point(trackKey);
      const drift = now ? npc.transforms.overlaps.distance(now, steering.goalOf(eid)) : 0;
      if (now && drift > Math.min(DRIFT_METRES, DRIFT_SHARE * npc.transforms.distanceTo(eid, now)))
        steering.moveTo(eid, now, { range: rangeFor(fields, npc) });
      return !wait && steering.outcomeOf(eid) === "cancelled" ? "done" : awaitArrival(npc);
    },
    stop: (_, { steering, eid }) => steering.release(eid),
  }),
  defineOperator({
    name: "AwaitArrivalOperator",
    summary: "Waits for the end of a move that runs in the background.",
    update: (_, { steering, eid }) => (steering.has[eid] && !steering.isHolding(eid) ? "running" : "done"),
  }),
  defineOperator({
    name: "StopOperator",
    summary: "Ends a move that runs in the background.",
    start: (_, { steering, eid }) => steering.release(eid),
  }),
];
