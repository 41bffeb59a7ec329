import { type Detector, rounded } from "../detector.js";
import { since } from "../history.js";

const WINDOW_SECONDS = 5;
const TOLERANCE = 1.25;
const FEWEST_HITS = 3;

/**
 * Being hit must not make an NPC attack faster than its weapon allows. One that is not being hit is left alone, since a
 * brain may do its own timing, whatever the weapon's rate.
 */
export const attackRate: Detector = {
  runs: "onEvent",
  watch: (npc, scene) => () => {
    const { entity, newAttacks } = npc;
    const start = scene.world.time - WINDOW_SECONDS;
    const last = newAttacks.at(-1);
    if (!last || last.kind === "throw" || !scene.isFreeToAct(entity)) return undefined;
    const hits = since(npc.hits, start).length;
    const isShot = last.kind === "shot";
    const weapons = isShot ? scene.guns : scene.melee;
    const weapon = weapons.wieldedBy(entity);
    if (!weapon || hits < FEWEST_HITS) return undefined;
    const alike = since(npc.attacks, start).filter(({ kind }) => kind !== "throw" && (kind === "shot") === isShot);
    // One swing may hit several.
    const count = new Set(alike.map(({ time }) => time)).size;
    const allowed = WINDOW_SECONDS / weapons.cooldown[weapon];
    if (count <= TOLERANCE * allowed + 1) return undefined;
    const made = `attacked ${count} times in ${WINDOW_SECONDS} s while it took ${hits} hits`;
    return { kind: "attacksTooFast", message: `${made}, though its weapon's rate allows ${rounded(allowed)}` };
  },
};
