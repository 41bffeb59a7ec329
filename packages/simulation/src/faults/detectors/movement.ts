import type { Detector } from "../detector.js";
import { since } from "../history.js";

const STUCK_SECONDS = 6;
const STUCK_METRES = 1;

const JITTER_SECONDS = 3;
const JITTER_REVERSALS = 12;
const JITTER_METRES = 1;

/** An NPC that wants to go somewhere must not stay caught on the map. One that waits for others to pass is not. */
export const stuck: Detector = {
  runs: "onEvent",
  watch: (npc, scene) => () => {
    const { entity } = npc;
    const start = scene.world.time - STUCK_SECONDS;
    if (!npc.newEvents.some(({ type, reason }) => type === "moveFailed" && reason === "stuck")) return undefined;
    if (!(npc.poses[0]?.time <= start) || !npc.wasFreeSince(start) || npc.lastAttackAt > start) return undefined;
    if (npc.strayedSince(start) > STUCK_METRES || scene.bodiesBeside(entity, STUCK_METRES).length > 0) return undefined;
    return { kind: "stuck", message: `made no headway for ${STUCK_SECONDS} s, with no one in its way` };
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
