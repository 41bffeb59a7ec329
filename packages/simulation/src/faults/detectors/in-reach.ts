import { Keys } from "@populace/behavior";
import { DEGREE, type Entity, NO_ENTITY } from "@populace/core";
import { type Detector, LOOK_SECONDS, rounded } from "../detector.js";
import type { Histories } from "../histories.js";
import { type History, since } from "../history.js";
import type { Scene } from "../scene.js";

const PATIENCE_SECONDS = 5;
/** A slow weapon is given this many of its cooldowns instead. */
const PATIENCE_COOLDOWNS = 3;
/** The count starts again when no enemy has been in reach for this long. */
const LAPSE_SECONDS = 1;
/** An enemy further off than this is not plainly in a gun's reach, whatever the gun could do. */
const GUN_METRES = 8;
const FACING = 45 * DEGREE;
/** So many hits a second are a stream, which may be what keeps the NPC from attacking. */
const STREAM_RATE = 1.5;

/** An NPC must attack an enemy that it has noticed and could hit from where it stands. */
export const inReach: Detector = {
  runs: "onLook",
  watch(npc, scene, histories) {
    const { entity } = npc;
    const { world, melee, guns } = scene;
    const step = world.ticks(LOOK_SECONDS) * world.dt;
    let seconds = 0;
    let inReachAt = -Infinity;
    return () => {
      if (npc.lastAttackAt > inReachAt || world.time - inReachAt > LAPSE_SECONDS) seconds = 0;
      const enemy = enemyInReach(npc, scene, histories);
      if (!enemy) return undefined;
      inReachAt = world.time;
      seconds += step;
      const cooldown = Math.max(melee.cooldown[melee.wieldedBy(entity)], guns.cooldown[guns.loadedGunOf(entity)]);
      if (seconds < Math.max(PATIENCE_SECONDS, PATIENCE_COOLDOWNS * cooldown)) return undefined;
      const hits = since(npc.hits, world.time - seconds).length;
      const message = `had ${world.label(enemy)} in reach for ${rounded(seconds)} s, and never attacked`;
      return hits >= STREAM_RATE * seconds &&
        scene.angleTo(entity, enemy) <= FACING &&
        npc.strayedSince(world.time - seconds) < 1
        ? { kind: "stunLock", message: `${message} while it took ${hits} hits` }
        : { kind: "neverAttacks", message };
    };
  },
};

function enemyInReach(npc: History, scene: Scene, histories: Histories): Entity {
  const { entity } = npc;
  const { world, melee, guns, bodies } = scene;
  if (!scene.hasGunOrMeleeWeapon(entity) || !scene.isFreeToAct(entity)) return NO_ENTITY;
  const blackboard = scene.blackboardOf(entity);
  const range = Math.min(GUN_METRES, blackboard.number(Keys.RangedRange), blackboard.number(Keys.VisionRadius));
  const hasGun = guns.loadedGunOf(entity) !== NO_ENTITY;
  const lastHit = since(npc.hits, world.time - 2 * LAPSE_SECONDS).at(-1);
  // Someone who sneaks up from behind has not been noticed, and that is no fault.
  const isNoticed = (other: Entity): boolean =>
    scene.angleTo(entity, other) <= FACING || lastHit?.by === world.handle(other);
  // A squad may let only some of its members fire at once.
  const isLeftToOthers = (other: Entity): boolean =>
    since(histories.of(other)?.hits ?? [], world.time - PATIENCE_SECONDS).length > 0 ||
    scene.bodiesNear(entity, 2 * GUN_METRES).some((ally) => {
      const history = scene.isHostile(entity, ally) ? undefined : histories.of(ally);
      return history?.lastTarget === other && history.lastAttackAt > world.time - PATIENCE_SECONDS;
    });
  const canShoot = (other: Entity): boolean =>
    hasGun &&
    scene.transforms.distance(entity, other) <= range &&
    scene.floor.rays.sees(entity, other) &&
    scene.hasLineOfFire(entity, other) &&
    !isLeftToOthers(other);
  const metres = Math.max(hasGun ? range : 0, melee.range[melee.wieldedBy(entity)] + 2 * bodies.largestRadius);
  return (
    scene
      .bodiesNear(entity, metres)
      .find(
        (other) =>
          scene.isLegalTarget(entity, other) && isNoticed(other) && (melee.canStrike(entity, other) || canShoot(other)),
      ) ?? NO_ENTITY
  );
}
