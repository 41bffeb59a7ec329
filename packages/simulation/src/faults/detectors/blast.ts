import { type Place, separationOf } from "@populace/core";
import { type Detector, rounded } from "../detector.js";
import { since } from "../history.js";

const REACTION_SECONDS = 0.4;
/** An NPC must turn and gather speed, so it is asked to cover only this share of what its top speed would. */
const SPEED_SHARE = 0.8;
/** It is blamed if it could have been this much further from the centre. */
const MARGIN_METRES = 1.5;

/** An NPC must run from a grenade that lies near it, whoever threw it. */
export const blast: Detector = {
  runs: "onEvent",
  watch: (npc, scene) => () => {
    const { entity, newBlast } = npc;
    const { world, floor, bodies } = scene;
    if (!newBlast || !scene.canMove(entity)) return undefined;
    const { centre, radius, landedAt } = newBlast;
    const [start] = since(npc.poses, landedAt);
    if (!start || !npc.wasFreeSince(landedAt)) return undefined;
    const seconds = world.time - start.time;
    const metres = (seconds - REACTION_SECONDS) * bodies.speed[entity] * SPEED_SHARE;
    const distance = separationOf(scene.placeOf(entity), centre);
    // A way out that leads past the grenade does not count.
    const isAway = (spot: Place): boolean => separationOf(spot, start.place) <= separationOf(spot, centre) + 0.5;
    const safetyOf = (spot: Place): number =>
      floor.isCover(spot, bodies.radius[entity], centre) ? radius : Math.min(radius, separationOf(spot, centre));
    const couldFlee = floor
      .spotsOnFoot(entity, start.place, metres)
      .some((spot) => isAway(spot) && safetyOf(spot) >= distance + MARGIN_METRES);
    const hit = npc.hits.at(-1);
    if (metres <= 0 || !couldFlee || !hit) return undefined;
    const thrower = world.resolve(hit.by);
    const isOwnSide = thrower === entity || (scene.brains.has[thrower] && scene.factions.isFriendly(entity, thrower));
    const lost = `lost ${rounded(hit.amount)} health to ${isOwnSide ? "its own side's" : "a"} grenade`;
    const message = `${lost} ${rounded(distance)} m away, which had lain there for ${rounded(seconds)} s`;
    return { kind: "caughtInBlast", message };
  },
};
