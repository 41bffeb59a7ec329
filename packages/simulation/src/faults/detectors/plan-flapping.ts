import type { Detector } from "../detector.js";
import { since } from "../history.js";

const WINDOW_SECONDS = 5;
const CHANGES = 6;
const HEADWAY_METRES = 3;

/**
 * An NPC must not keep changing its mind and get nothing done. The engine's own `flapping` flag raises the suspicion.
 * It stands if the NPC then goes on starting new tasks, and neither fights nor gets anywhere.
 */
export const planFlapping: Detector = {
  runs: "onEvent",
  watch(npc, scene) {
    const { world } = scene;
    let flaggedAt = Infinity;
    let changes: { time: number }[] = [];
    return () => {
      const { newEvents } = npc;
      const start = world.time - WINDOW_SECONDS;
      if (newEvents.some(({ flag }) => flag === "flapping")) flaggedAt = Math.min(flaggedAt, world.time);
      if (flaggedAt === Infinity || !newEvents.some(({ type, instant }) => type === "task" && !instant))
        return undefined;
      changes = [...since(changes, start), { time: world.time }];
      if (flaggedAt > start) return undefined;
      // Being hit is a reason to think again.
      const isFighting = npc.lastAttackAt > start || since(npc.hits, start).length > 0;
      if (isFighting || changes.length < CHANGES || npc.strayedSince(start) > HEADWAY_METRES) {
        flaggedAt = Infinity;
        return undefined;
      }
      const message = `kept dropping its plans: it started ${changes.length} tasks in ${WINDOW_SECONDS} s, and got nowhere`;
      return { kind: "planFlapping", message };
    };
  },
};
