import { DEGREE, type Entity, separationOf } from "@populace/core";
import { type Detector, rounded } from "../detector.js";
import type { Histories } from "../histories.js";
import { since } from "../history.js";
import type { Scene } from "../scene.js";

const MISSED_BLOWS = 4;
const BLOW_ARC = 45 * DEGREE;
/** A target that flees at more than this share of the NPC's speed has earned its escape. */
const CATCHABLE_SHARE = 0.8;
/** A longer pause between two attacks starts the count again. */
const PAUSE_SECONDS = 5;

const BLOCKED_SHOTS = 10;
const BLOCKED_SECONDS = 10;
/** With a clear line, this many hits should have landed, given the gun's spread. */
const EXPECTED_HITS = 12;
const MISSING_SECONDS = 6;

/** Blows must not keep missing because the target has stepped out of their reach or their arc. */
export const missedBlows: Detector = {
  runs: "onEvent",
  watch(npc, scene, histories) {
    const { entity } = npc;
    const { world } = scene;
    let misses = 0;
    let missedAt = -Infinity;
    return () => {
      const miss = npc.newAttacks.find(({ kind }) => kind === "miss");
      const target = miss && world.resolve(miss.target);
      if (!target || !scene.isFreeToAct(entity)) return undefined;
      if (npc.dealtDamageAt >= missedAt || world.time - missedAt > PAUSE_SECONDS) misses = 0;
      // Someone else's blow may have knocked the target back.
      if (since(histories.of(target)?.hits ?? [], world.time - 1).length > 0) return undefined;
      // A blow that misses though it is well aimed and in reach is a roll of the dice.
      const isOutOfReach = !scene.melee.canStrike(entity, target);
      if (isOutOfReach ? outruns(scene, histories, target, entity) : scene.angleTo(entity, target) <= BLOW_ARC)
        return undefined;
      missedAt = world.time;
      if (++misses < MISSED_BLOWS) return undefined;
      return { kind: "neverHits", message: `struck at ${world.label(target)} ${misses} times running, and missed` };
    };
  },
};

function outruns(scene: Scene, histories: Histories, target: Entity, chaser: Entity): boolean {
  const [earlier] = since(histories.of(target)?.poses ?? [], scene.world.time - 0.5);
  if (!earlier || earlier.time === scene.world.time) return false;
  const speed = separationOf(earlier.place, scene.placeOf(target)) / (scene.world.time - earlier.time);
  return speed > CATCHABLE_SHARE * scene.bodies.speed[chaser];
}

/** Shots must not go on doing no damage, whether something stops them or their target dodges them all. */
export const missedShots: Detector = {
  runs: "onEvent",
  watch(npc, scene) {
    const { entity } = npc;
    const { world, guns } = scene;
    let run = { startedAt: 0, shotAt: -Infinity, blocked: 0, clear: 0, expectedHits: 0 };
    return () => {
      if (!npc.newAttacks.some(({ kind }) => kind === "shot") || !scene.isFreeToAct(entity)) return undefined;
      const target = npc.lastTarget;
      if (!scene.isAlive(target)) return undefined;
      if (npc.dealtDamageAt >= run.startedAt || world.time - run.shotAt > PAUSE_SECONDS)
        run = { startedAt: world.time, shotAt: world.time, blocked: 0, clear: 0, expectedHits: 0 };
      run.shotAt = world.time;
      if (!scene.hasLineOfFire(entity, target)) run.blocked++;
      else if (npc.newAttacks.some((attack) => attack.target)) {
        const scatter = guns.spread[guns.wieldedBy(entity)] * scene.transforms.distance(entity, target);
        run.expectedHits += Math.min(1, (2 * scene.bodies.radius[target]) / scatter);
        run.clear++;
      }
      const seconds = world.time - run.startedAt;
      const fired = (shots: number): string =>
        `fired ${shots} shots at ${world.label(target)} in ${rounded(seconds)} s`;
      if (run.blocked >= BLOCKED_SHOTS && seconds >= BLOCKED_SECONDS)
        return { kind: "futileAttacks", message: `${fired(run.blocked)}, all into something that it cannot break` };
      if (run.expectedHits >= EXPECTED_HITS && seconds >= MISSING_SECONDS)
        return { kind: "neverHits", message: `${fired(run.clear)} with a clear line, and all missed` };
      return undefined;
    };
  },
};
