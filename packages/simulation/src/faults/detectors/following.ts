import { Keys } from "@populace/behavior";
import { type Detector, rounded } from "../detector.js";

const WAITING_SECONDS = 6;
/** The walk must be this much longer than `FollowRange`. */
const SLACK_METRES = 4;

/** A follower must not count its leader as near when a wall makes it a long walk. */
export const following: Detector = {
  runs: "onLook",
  watch(npc, scene) {
    const { entity } = npc;
    const { world } = scene;
    let nearSince = 0;
    return () => {
      const blackboard = scene.blackboardOf(entity);
      const [leader, range] = [blackboard.entity(Keys.FollowTarget), blackboard.number(Keys.FollowRange)];
      const isNear = leader && scene.transforms.distance(entity, leader) <= range;
      if (!isNear || !scene.isFreeToAct(entity) || !scene.canMove(entity)) nearSince = world.time;
      const start = world.time - WAITING_SECONDS;
      if (nearSince > start || npc.lastAttackAt > start || npc.strayedSince(start) > 1) return undefined;
      nearSince = world.time;
      const metres = scene.floor.walkingDistance(entity, scene.placeOf(entity), scene.placeOf(leader));
      if (metres === Infinity || metres < range + SLACK_METRES) return undefined;
      const message = `stood for ${WAITING_SECONDS} s while ${world.label(leader)}, whom it follows, was a walk of ${rounded(metres)} m away`;
      return { kind: "leftBehind", message };
    };
  },
};
