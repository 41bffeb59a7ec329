import { Gait, Motion, Steering } from "@populace/steering";
import type { Detector } from "../detector.js";
import { since } from "../history.js";

const STUCK_SECONDS = 6;
const STUCK_METRES = 0.5;
/** One that gives up and starts again within this time is still trying. */
const RETRY_SECONDS = 1.5;

const JITTER_SECONDS = 3;
const JITTER_REVERSALS = 12;
const JITTER_METRES = 1;

/** An NPC that is trying to walk must not stay caught on the map. One that waits for others to pass is not. */
export const stuck: Detector = {
  runs: "onLook",
  watch(npc, scene) {
    const { entity } = npc;
    const { world } = scene;
    const [steering, motion] = [world.use(Steering), world.use(Motion)];
    let tryingSince = 0;
    let triedAt = 0;
    return () => {
      const isWalking = motion.gait[entity] !== Gait.Standing && motion.desiredSpeed[entity] > 0;
      if (!isWalking || !steering.has[entity] || steering.isHolding(entity)) return undefined;
      if (world.time - triedAt > RETRY_SECONDS) tryingSince = world.time;
      triedAt = world.time;
      const start = world.time - STUCK_SECONDS;
      if (Math.max(tryingSince, npc.lastAttackAt, npc.passedObstacleAt) > start) return undefined;
      if (npc.strayedSince(start) > STUCK_METRES || !npc.wasFreeSince(start)) return undefined;
      if (scene.bodiesBeside(entity, STUCK_METRES).length > 0) {
        tryingSince = world.time;
        return undefined;
      }
      return { kind: "stuck", message: `tried to walk for ${STUCK_SECONDS} s and got nowhere, with no one in its way` };
    };
  },
};

/** An NPC must not shake to and fro on the spot. */
export const jitter: Detector = {
  runs: "onLook",
  watch: (npc, scene) => () => {
    const start = scene.world.time - JITTER_SECONDS;
    const count = since(npc.reversals, start).length;
    if (count < JITTER_REVERSALS || !npc.wasFreeSince(start) || npc.strayedSince(start) > JITTER_METRES)
      return undefined;
    // One that is fighting may have to follow every feint.
    if (npc.lastAttackAt > start) return undefined;
    return { kind: "jitter", message: `turned straight back ${count} times in ${JITTER_SECONDS} s, and got nowhere` };
  },
};
