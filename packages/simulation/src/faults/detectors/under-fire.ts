import { DEGREE, type Entity, separationOf, wrapAngle } from "@populace/core";
import { type Detector, rounded } from "../detector.js";
import { type History, type Hit, since } from "../history.js";
import type { Scene } from "../scene.js";

/** A longer pause between two hits ends a spell under fire. */
const PAUSE_SECONDS = 2;
/** An NPC has this long to turn or to move at all, and this long to do something that helps. */
const STARTLE_SECONDS = 2.5;
const RESPONSE_SECONDS = 5;
/** One that is killed sooner is blamed if it had this long. */
const DYING_SECONDS = 1.4;
const CLOSING_METRES = 2;
const FLEEING_METRES = 6;
const COVER_METRES = 10;
const FACING = 45 * DEGREE;

/** An armed NPC that an enemy keeps hitting must fight back, close in, or get out of the line of fire. */
export const underFire: Detector = {
  runs: "onLook",
  watch(npc, scene, histories) {
    const { entity } = npc;
    const { world } = scene;
    let judged: Hit | undefined;
    let ableSince = 0;
    return () => {
      const isDown = !scene.isAlive(entity);
      if (!scene.canMove(entity) || (!isDown && !scene.isFreeToAct(entity))) ableSince = world.time;
      const last = npc.hits.at(-1);
      if (!last || last === judged) return undefined;
      judged = last;
      // Hits on one that is already down say nothing.
      if (isDown && !npc.poses.at(-2)?.isFreeToAct) return undefined;
      const attacker = world.resolve(last.by);
      if (!scene.isArmed(entity) || !scene.isLegalTarget(entity, attacker)) return undefined;
      const hits = spellOf(npc, Math.max(ableSince, npc.lastAttackAt, npc.passedObstacleAt));
      const seconds = last.time - (hits[0] ?? last).time;
      const took = `took ${hits.length} hits from ${world.label(attacker)} in ${rounded(seconds)} s`;
      if (seconds >= (isDown ? DYING_SECONDS : STARTLE_SECONDS) && isOblivious(npc, scene, attacker, hits[0].time))
        return { kind: "noResponse", message: `${took}, and neither turned nor moved` };
      if (isDown || seconds < RESPONSE_SECONDS || isOnItsWay(npc, scene, attacker)) return undefined;
      if (isChasing(npc, scene, histories.of(attacker)) || histories.isNearGrenade(entity)) return undefined;
      // One that is hemmed in by others may have no way forwards or back. One that touches its enemy is `inReach`'s case.
      if (scene.bodiesBeside(entity, 0.5).length > 0) return undefined;
      const [here, there] = [scene.placeOf(entity), scene.placeOf(attacker)];
      const canReach = scene.floor.canReach(entity, here, there, 1);
      if (canReach && scene.hasGunOrMeleeWeapon(entity))
        return { kind: "noResponse", message: `${took}, and did not attack, close in or take cover` };
      const radius = scene.bodies.radius[entity];
      const cover = scene.floor
        .spotsOnFoot(entity, here, COVER_METRES)
        .find((spot) => scene.floor.isCover(spot, radius, there));
      if (!cover) return undefined;
      const message = `${took}, and stayed in the line of fire with cover ${rounded(separationOf(here, cover))} m away`;
      return { kind: canReach ? "noResponse" : "safeSpot", message };
    };
  },
};

/** The latest hits since a time, as far back as they came from one attacker without a pause. */
function spellOf(npc: History, time: number): Hit[] {
  const hits = since(npc.hits, time);
  const first = hits.findLastIndex(
    (hit, index) => index === 0 || hit.by !== hits[index - 1].by || hit.time - hits[index - 1].time > PAUSE_SECONDS,
  );
  return hits.slice(first).filter(({ isBlast }) => !isBlast);
}

function isOblivious(npc: History, scene: Scene, attacker: Entity, time: number): boolean {
  const facing = scene.transforms.facing[npc.entity];
  return (
    scene.angleTo(npc.entity, attacker) > 2 * FACING &&
    npc.strayedSince(time) < 0.1 &&
    since(npc.poses, time).every((pose) => Math.abs(wrapAngle(pose.facing - facing)) < FACING) &&
    !scene.isAtObstacle(npc.entity)
  );
}

/** Whether it has been making for the attacker, straight or by a way round, or has been running away. */
function isOnItsWay(npc: History, scene: Scene, attacker: Entity): boolean {
  const { entity } = npc;
  const poses = since(npc.poses, scene.world.time - RESPONSE_SECONDS);
  const [start, here, there] = [poses[0].place, scene.placeOf(entity), scene.placeOf(attacker)];
  const stride = scene.bodies.speed[entity] * RESPONSE_SECONDS;
  const closing = Math.min(CLOSING_METRES, stride / 4);
  if (
    separationOf(start, here) >= Math.min(FLEEING_METRES, stride / 2) ||
    separationOf(start, there) - separationOf(here, there) >= closing
  )
    return true;
  const { floor } = scene;
  return floor.walkingDistance(entity, start, there) - floor.walkingDistance(entity, here, there) >= closing;
}

/** Whether both have kept moving. A chase after someone who doubles back gains nothing, but is a response. */
function isChasing(npc: History, scene: Scene, attacker: History | undefined): boolean {
  const start = scene.world.time - RESPONSE_SECONDS;
  return Math.min(attacker?.walkedSince(start) ?? 0, npc.walkedSince(start)) >= CLOSING_METRES;
}
