import { defineOperator, giveUpOn, Keys, outlastsTask, shutdownState, Turning } from "@populace/behavior";
import { Bodies, defineSystem, Intent, Intents, length, NO_HANDLE, Transforms, Vitals } from "@populace/core";
import { Juking, Motion, Steering } from "@populace/steering";
import { missedEvent } from "../events.js";
import { Combat, planAttack, targeting } from "./combat.js";
import { MeleeWeapons } from "./weapons.js";

const GIVE_UP_METRES = 14;
/** An NPC that stands this long without a chance to strike gives up: its target is behind glass or a crowd. */
const FUTILE_SECONDS = 5;
const REVIEW_SECONDS = 0.25;
const MOVING_SPEED = 0.5;
/** After a blow the NPC backs off for this share of the cooldown, up to this many weapon ranges away. */
const BACKING_SHARE = 0.55;
const BACKING_RANGES = 4;

export class MeleeCombat extends Combat {
  readonly savedAs = "meleeCombat";
  readonly targetState: Uint8Array = this.bytes("targetState");
  readonly missChance: Float64Array = this.floats("missChance");
  readonly futileSeconds: Float64Array = this.floats("futileSeconds");
}

/** Strikes whenever the target is in reach and the weapon is ready. */
export const meleeSystem = defineSystem({
  name: "melee",
  phase: "rules",
  reads: { vitals: Vitals },
  writes: {
    bodies: Bodies,
    transforms: Transforms,
    turning: Turning,
    melee: MeleeCombat,
    weapons: MeleeWeapons,
    intents: Intents,
    motion: Motion,
    steering: Steering,
    juking: Juking,
  },
  update({ turning, vitals, bodies, transforms, melee, weapons, intents, steering, juking }, world) {
    for (const entity of melee.members()) {
      const target = world.resolve(melee.target[entity]);
      if (!target || !vitals.canAct(entity)) continue;
      if (vitals.life[target] > melee.targetState[entity]) {
        steering.release(entity);
        continue;
      }
      const weapon = weapons.wieldedBy(entity);
      const isNear = transforms.distance(entity, target) <= 2 * weapons.reachOf(entity, target, weapon);
      if (isNear) turning.turnTowards(entity, weapons.aimAt(entity, target), Math.PI);
      if (!weapon || !weapons.isReady(weapon)) continue;
      if (!isNear || !weapons.canStrike(entity, target, weapon)) {
        if (steering.isHolding(entity) || bodies.speed[entity] === 0) melee.futileSeconds[entity] += world.dt;
        continue;
      }
      if (!melee.mayFight(entity, target)) continue;
      weapons.tryUse(weapon);
      melee.futileSeconds[entity] = 0;
      const isMoving = length(bodies.vx[target], bodies.vy[target]) > MOVING_SPEED;
      if (isMoving && world.random.next(entity) < melee.missChance[entity])
        world.events.emit(missedEvent, entity, { target: world.serial[target] });
      else intents.state(Intent.Strike, entity, target);
      juking.backOff(entity, target, weapons.cooldown[weapon] * BACKING_SHARE, weapons.range[weapon] * BACKING_RANGES);
    }
  },
});

export const meleeOperator = defineOperator({
  name: "MeleeOperator",
  summary:
    "Chases the entity under `targetKey`, and strikes it with the weapon in the active hand or else the NPC's own, until it is past `targetState`. Fails if the target [may not be attacked](fighting.md#legal-targets), has no health, loses none for a minute, [gets away](links.md#chasing) by 14 m (or 1.4 × `VisionRadius`, if more) and is not its last attacker, or cannot be struck for 5 s from where the NPC stands. Removes the key when it stops.",
  needs: [["MeleeWeapon", "Hands"]],
  fields: { ...targeting, shutdownState: shutdownState("TaskFinished") },
  uses: { meleeCombat: MeleeCombat, meleeWeapons: MeleeWeapons },
  runsInBackground: outlastsTask,
  plan: planAttack,
  start: ({ meleeCombat }, { eid }) => meleeCombat.add(eid),
  update({ targetKey, targetState, meleeCombat, meleeWeapons }, npc) {
    const { world, eid, blackboard } = npc;
    const target = blackboard.entity(targetKey);
    const weapon = meleeWeapons.wieldedBy(eid);
    const isNew = meleeCombat.target[eid] !== world.handle(target);
    if (isNew) meleeCombat.futileSeconds[eid] = 0;
    meleeCombat.target[eid] = NO_HANDLE;
    if (!weapon) return npc.fail("noWeapon", "give it a MeleeWeapon component");
    if (!target) return npc.fail("targetGone");
    if (npc.vitals.life[target] > targetState) return "done";
    if (meleeCombat.checkProgress(npc, target, isNew, meleeWeapons.cooldown[weapon]) === "failed") return "failed";
    const giveUp = Math.max(GIVE_UP_METRES, 1.4 * blackboard.number(Keys.VisionRadius));
    const distance = npc.trails.distance(eid, target, giveUp) - npc.bodies.extraReach(eid, target);
    if (distance > giveUp && npc.hits.attackerOf(eid) !== target) return giveUpOn(npc, target, "outOfRange");
    if (meleeCombat.futileSeconds[eid] > FUTILE_SECONDS) return giveUpOn(npc, target, "outOfReach");
    meleeCombat.target[eid] = world.handle(target);
    meleeCombat.targetState[eid] = targetState;
    meleeCombat.missChance[eid] = blackboard.number(Keys.MeleeMissChance);
    if (npc.bodies.speed[eid] === 0) return "running";
    const range = Math.min(blackboard.number(Keys.MeleeRange), meleeWeapons.reachOf(eid, target, weapon) - 0.25);
    // The system does the fighting, and ends the move when it is over.
    return meleeCombat.pursue(npc, target, range) === "running" ? npc.untilMoveEnds(REVIEW_SECONDS) : "failed";
  },
  stop: ({ targetKey, meleeCombat }, npc) => meleeCombat.stop(npc, targetKey),
});
