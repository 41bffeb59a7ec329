import { type Entity, type Place, separationOf } from "@populace/core";
import type { Detector } from "../detector.js";
import { since } from "../history.js";
import type { Scene } from "../scene.js";

const WAITING_SECONDS = 8;
/** One that stays this near to the same place is waiting, though the crowd may jostle it. */
const JOSTLE_METRES = 2;
const QUEUE_METRES = 8;
const FEWEST_WAITING = 2;
const LONGEST_DETOUR_STEPS = 24;

/** When a pack that fights hand to hand is jammed on one side of its enemy, some must take another way that is open. */
export const queueing: Detector = {
  runs: "onLook",
  watch(npc, scene, histories) {
    const { entity } = npc;
    const { world } = scene;
    let judgedAt = 0;

    const isWaiting = (member: Entity): boolean => {
      const history = histories.of(member);
      const start = world.time - WAITING_SECONDS;
      if (!history || history.lastAttackAt > start || !(history.poses[0]?.time <= start)) return false;
      if (!scene.melee.wieldedBy(member) || scene.guns.loadedGunOf(member) || !scene.canMove(member)) return false;
      return history.wasFreeSince(start) && history.strayedSince(start) <= JOSTLE_METRES;
    };

    const isHoldingOut = (enemy: Entity): boolean => {
      const history = histories.of(enemy);
      const start = world.time - WAITING_SECONDS;
      if (!history || history.strayedSince(start) > JOSTLE_METRES) return false;
      return since(history.hits, start).some(({ time }) => time < start + WAITING_SECONDS / 2);
    };

    return () => {
      if (world.time - judgedAt < 1) return undefined;
      judgedAt = world.time;
      if (!isWaiting(entity)) return undefined;
      const enemy = scene
        .bodiesNear(entity, QUEUE_METRES)
        .find((other) => scene.isLegalTarget(entity, other) && isHoldingOut(other));
      // One that stands apart from the others, or has neither seen the enemy nor set off, may not know of the fight.
      if (!enemy || !scene.bodiesBeside(entity, 1).some((other) => scene.isHostile(other, enemy))) return undefined;
      const hasSetOff = scene.steering.has[entity] || scene.steering.lastMove(entity);
      if (!hasSetOff && !scene.hasLineOfFire(entity, enemy)) return undefined;
      const pack = scene.bodiesNear(enemy, LONGEST_DETOUR_STEPS).filter((other) => scene.isHostile(other, enemy));
      const waiting = pack.filter(isWaiting).length;
      if (waiting < FEWEST_WAITING || !hasUnusedWay(scene, entity, enemy, pack)) return undefined;
      const queued = `was one of ${waiting} that queued for ${WAITING_SECONDS} s to get at ${world.label(enemy)}`;
      return { kind: "packQueues", message: `${queued}, while another way was open` };
    };
  },
};

/** Whether the whole pack is on the NPC's side of the enemy, and the NPC could walk round to the other side. */
function hasUnusedWay(scene: Scene, entity: Entity, enemy: Entity, pack: readonly Entity[]): boolean {
  const [here, there] = [scene.placeOf(entity), scene.placeOf(enemy)];
  const isBeyond = ({ x, y }: Place): boolean =>
    (x - there.x) * (here.x - there.x) + (y - there.y) * (here.y - there.y) < 0;
  const places = pack.map((member) => scene.placeOf(member));
  if (places.some((place) => isBeyond(place) || separationOf(place, there) > QUEUE_METRES)) return false;
  // The way may not lead through the enemy, nor through any of the pack that are further forward.
  const jam = [there, ...places.filter((place) => separationOf(place, there) < separationOf(here, there) - 0.5)];
  const radius = scene.bodies.radius[entity];
  const isOpen = (spot: Place): boolean => jam.every((body) => separationOf(body, spot) > 2 * radius);
  const isGoal = (spot: Place): boolean =>
    isBeyond(spot) && separationOf(spot, there) <= 1.5 && scene.floor.hasClearShot(spot, there);
  return scene.floor.hasWay(here, radius, LONGEST_DETOUR_STEPS, isOpen, isGoal);
}
