import { type Entity, gap, type Handle, NO_HANDLE, type Place } from "@populace/core";
import { Driving, Motion } from "@populace/steering";
import { type Detector, rounded } from "../detector.js";
import type { Scene } from "../scene.js";

const BLOCKED_SECONDS = 4;
const HEADWAY_METRES = 0.75;
const TOUCH_METRES = 0.3;

/** A friend, or another player, must not hold up a player who walks into it. The fault is that of the one in the way. */
export const blocking: Detector = {
  runs: "onLook",
  watch({ entity }, scene) {
    const { world } = scene;
    const [driving, motion] = [world.use(Driving), world.use(Motion)];
    let held: { player: Handle; place?: Place; time: number } = { player: NO_HANDLE, time: 0 };
    let touchedAt = -Infinity;

    const walksInto = (player: Entity): boolean => {
      if (!driving.has[player] || scene.areEnemies(entity, player)) return false;
      const [from, to] = [scene.placeOf(player), scene.placeOf(entity)];
      const [dx, dy] = [motion.desiredX[player], motion.desiredY[player]];
      const beyond = gap(from, to) + scene.bodies.radius[entity];
      const isAhead = (to.x - from.x) * dx + (to.y - from.y) * dy > 0.5 * gap(from, to);
      return isAhead && scene.floor.canWalkBy(from, dx * beyond, dy * beyond, scene.bodies.radius[player] / 2);
    };

    return () => {
      if (driving.count === 0 || !couldGiveWay(scene, entity, driving)) return undefined;
      const player = scene.bodiesBeside(entity, TOUCH_METRES).find(walksInto);
      if (!player) return undefined;
      const place = scene.placeOf(player);
      const isNew = held.player !== world.handle(player) || world.time - touchedAt > 1;
      touchedAt = world.time;
      if (isNew || !held.place || gap(held.place, place) > HEADWAY_METRES)
        held = { player: world.handle(player), place, time: world.time };
      const seconds = world.time - held.time;
      if (seconds < BLOCKED_SECONDS) return undefined;
      return { kind: "blocksPlayer", message: `kept ${world.label(player)} from passing for ${rounded(seconds)} s` };
    };
  },
};

/** A player who stands still has chosen to block the way. */
function couldGiveWay(scene: Scene, entity: Entity, driving: Driving): boolean {
  return (driving.has[entity] === 1 || scene.isFreeToAct(entity)) && scene.canMove(entity);
}
