import { Keys } from "@populace/behavior";
import { DEGREE, type Entity, type Handle, NO_ENTITY } from "@populace/core";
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
const MEMORY_SECONDS = 10;
/** So many hits a second are a stream, which may be what keeps the NPC from attacking. */
const STREAM_RATE = 1.5;

/** An NPC must attack an enemy that it has noticed and could hit from where it stands. */
export const inReach: Detector = {
  runs: "onLook",
  watch(npc, scene, histories) {
    const { entity } = npc;
    const { world, melee, guns } = scene;
    const step = world.ticks(LOOK_SECONDS) * world.dt;
    const noticedAt = new Map<Handle, number>();
    let seconds = 0;
    let inReachAt = -Infinity;
    return () => {
      if (npc.lastAttackAt > inReachAt || world.time - inReachAt > LAPSE_SECONDS) seconds = 0;
      const enemy = enemyInReach(npc, scene, histories, noticedAt);
      if (!enemy || histories.isNearGrenade(entity)) return undefined;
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

/** `noticedAt` holds the time at which the NPC last faced each enemy, or was hit by it. This brings it up to date. */
function enemyInReach(npc: History, scene: Scene, histories: Histories, noticedAt: Map<Handle, number>): Entity {
  const { entity } = npc;
  const { world, melee, guns, floor } = scene;
  if (!scene.hasGunOrMeleeWeapon(entity) || !scene.isFreeToAct(entity)) return NO_ENTITY;
  const blackboard = scene.blackboardOf(entity);
  const range = Math.min(GUN_METRES, blackboard.number(Keys.RangedRange), blackboard.number(Keys.VisionRadius));
  const enemies = scene.bodiesNear(entity, GUN_METRES).filter((other) => scene.isLegalTarget(entity, other));
  const lastHit = npc.hits.at(-1);
  if (lastHit) noticedAt.set(lastHit.by, Math.max(lastHit.time, noticedAt.get(lastHit.by) ?? 0));
  for (const enemy of enemies) {
    if (scene.angleTo(entity, enemy) <= FACING && floor.rays.sees(entity, enemy))
      noticedAt.set(world.handle(enemy), world.time);
  }
  const canShoot = (enemy: Entity): boolean =>
    guns.loadedGunOf(entity) !== NO_ENTITY &&
    scene.transforms.distance(entity, enemy) <= range &&
    floor.rays.sees(entity, enemy) &&
    scene.hasLineOfFire(entity, enemy) &&
    !isLeftToOthers(entity, enemy, scene, histories);
  // Someone who sneaks up from behind has not been noticed, and that is no fault.
  const noticed = enemies.filter(
    (enemy) => world.time - (noticedAt.get(world.handle(enemy)) ?? -Infinity) <= MEMORY_SECONDS,
  );
  return noticed.find((enemy) => melee.canStrike(entity, enemy) || canShoot(enemy)) ?? NO_ENTITY;
}

/** Whether another is attacking that enemy. A squad may let only some of its members fire at once. */
function isLeftToOthers(entity: Entity, enemy: Entity, scene: Scene, histories: Histories): boolean {
  const start = scene.world.time - PATIENCE_SECONDS;
  if (since(histories.of(enemy)?.hits ?? [], start).length > 0) return true;
  return scene.bodiesNear(entity, 2 * GUN_METRES).some((other) => {
    const history = histories.of(other);
    return history?.lastTarget === enemy && history.lastAttackAt > start;
  });
}
