import { blackboardKey, field, type Key } from "@populace/content";
import { z } from "zod";
import { Keys } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import type { Npc } from "../running/npc.js";

interface Route {
  readonly postKeys: readonly Key[];
  readonly indexKey: Key;
  readonly range: number;
}

/** The number of the first post, from the one that is due, that has a place and can be reached; or -1. */
function nextPost({ postKeys, indexKey, range }: Route, npc: Npc): number {
  const due = Math.max(0, Math.floor(npc.blackboard.number(indexKey)) || 0);
  for (let passed = 0; passed < postKeys.length; passed++) {
    const index = (due + passed) % postKeys.length;
    const post = npc.blackboard.point(postKeys[index]);
    if (post && npc.canReach(post, range)) return index;
  }
  return -1;
}

export const patrol = defineOperator({
  name: "PatrolOperator",
  summary:
    "Walks to the next of `postKeys`, in a loop. If interrupted, it goes to the same post next time. It passes over " +
    "posts that are not set or cannot be reached, and is invalid if that leaves none.",
  fields: {
    postKeys: z.array(blackboardKey("coordinates")).min(1).describe("The keys that hold the posts, in order."),
    indexKey: field.output("number", {
      default: "PatrolIndex",
      summary: "Holds the number of the post that is due, from 0.",
    }),
    range: field.number({ above: 0, default: 0.5, summary: "How near to a post it goes, in metres." }),
  },

  plan(route, npc) {
    const index = npc.bodies.speed[npc.eid] > 0 ? nextPost(route, npc) : -1;
    if (index < 0) return false;
    npc.blackboard.set(Keys.OwnerCoordinates, npc.blackboard.get(route.postKeys[index]));
    return true;
  },

  start(route, npc) {
    const { blackboard, steering, eid } = npc;
    blackboard.delete(Keys.OwnerCoordinates);
    const index = nextPost(route, npc);
    const post = index < 0 ? undefined : blackboard.point(route.postKeys[index]);
    if (!post) {
      steering.add(eid);
      steering.end(eid, "unreachable");
      return;
    }
    blackboard.set(route.indexKey, index);
    steering.moveTo(eid, post, { range: route.range, target: blackboard.entity(route.postKeys[index]) });
  },

  update({ postKeys, indexKey }, npc) {
    const outcome = npc.steering.outcomeOf(npc.eid);
    if (outcome === undefined) return npc.untilMoveEnds();
    // Also after a failure, so that one blocked post does not hold up the round.
    npc.blackboard.set(indexKey, ((npc.blackboard.number(indexKey) || 0) + 1) % postKeys.length);
    return outcome === "arrived" ? "done" : npc.fail(outcome);
  },

  stop: (_, { steering, eid }) => steering.release(eid),
});
