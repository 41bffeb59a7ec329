import {
  defineOperator,
  Keys,
  type Npc,
  opaqueKey,
  outlastsTask,
  Shun,
  type Status,
  shutdownState,
  Turning,
} from "@populace/behavior";
import { field } from "@populace/content";
import { DEGREE, defineSystem, type Entity, type Given, Intent, Intents, NO_HANDLE, Vitals } from "@populace/core";
import { Rays } from "@populace/navigation";
import { Motion } from "@populace/steering";
import { VantageFinder, vantageRules } from "@populace/tactics";
import { Combat, planAttack, targeting } from "./combat.js";
import { Guns } from "./weapons.js";

const LOOK_SECONDS = 0.2;
export const AIM_SECONDS = 0.2;
export const FIRING_ARC = 30 * DEGREE;
/** A target just inside the range when it was picked is not lost by one step. */
const RANGE_SLACK_METRES = 0.5;
/** With its target out of sight, the NPC closes to this share of its range. */
export const CLOSING_SHARE = 0.8;
/** An NPC that is as near as it can get, and has no sight for this long, looks for another spot. */
const BLIND_SECONDS = 1;
const VANTAGE = vantageRules.parse({});
const AT_SPOT_METRES = 0.2;

export class RangedCombat extends Combat {
  readonly savedAs = "rangedCombat";
  readonly rotateSpeed: Float64Array = this.floats("rotateSpeed");
  /** The tick since which the target has been in sight, or 0. */
  readonly seenSince: Int32Array = this.integers("seenSince");
  /** The tick of the next line-of-sight test. */
  readonly lookAt: Int32Array = this.integers("lookAt");
  readonly blindSeconds: Float64Array = this.floats("blindSeconds");
  /** 1 while it walks to a spot that has a clear shot. */
  readonly seeksVantage: Uint8Array = this.bytes("seeksVantage");
}

/** Turns to the target, and fires whenever it has been in sight long enough and the gun is ready. */
export const rangedSystem = defineSystem({
  name: "ranged",
  phase: "rules",
  reads: { ranged: RangedCombat, vitals: Vitals },
  writes: { turning: Turning, guns: Guns, intents: Intents, motion: Motion },
  update({ turning, ranged, vitals, guns, intents }, world) {
    const aimTicks = world.ticks(AIM_SECONDS);
    for (const entity of ranged.members()) {
      const target = world.resolve(ranged.target[entity]);
      if (!target || ranged.seenSince[entity] === 0 || !vitals.canAct(entity)) continue;
      const gun = guns.wieldedBy(entity);
      if (!gun) continue;
      const offset = turning.track(entity, target, guns.aimAt(entity, gun, target), ranged.rotateSpeed[entity]);
      const isAimed = offset <= FIRING_ARC && world.tick - ranged.seenSince[entity] >= aimTicks;
      if (isAimed && guns.isReady(gun) && ranged.mayFight(entity, target) && guns.tryUse(gun))
        intents.state(Intent.Shoot, entity, target);
    }
  },
});

const uses = { ranged: RangedCombat, guns: Guns, rays: Rays, vantageFinder: VantageFinder };
type Shooting = Given<typeof targeting, typeof uses>;

/** Fails the task. A target that is in sight but shielded is ruled out for as long as it stays so. */
function failUnseen({ rays }: Shooting, npc: Npc, target: Entity): Status {
  if (npc.canSee(target, Infinity) && rays.isShielded(npc.eid, target))
    npc.unreachableTargets.shunShielded(npc.eid, target);
  return npc.fail("noSight");
}

function giveUp(given: Shooting, npc: Npc, target: Entity): Status {
  npc.unreachableTargets.shun(npc.eid, target, Shun.Avoided);
  return failUnseen(given, npc, target);
}

/** With no shot at its target, it closes in. Once it is near enough and still has none, it tries one spot that has. */
function seekShot(given: Shooting, npc: Npc, target: Entity): Status {
  const { ranged, vantageFinder } = given;
  const { eid, steering, transforms } = npc;
  const range = npc.blackboard.number(Keys.RangedRange) * CLOSING_SHARE;
  if (ranged.seeksVantage[eid]) return steering.has[eid] ? "running" : giveUp(given, npc, target);
  if (steering.isHolding(eid)) ranged.blindSeconds[eid] += npc.dt;
  if (ranged.blindSeconds[eid] <= BLIND_SECONDS) {
    const isClosing = steering.target[eid] === ranged.target[eid] && !steering.isHolding(eid);
    return isClosing ? "running" : ranged.pursue(npc, target, range);
  }
  const spot = vantageFinder.find(npc, transforms.placeOf(target), target, { ...VANTAGE, range });
  if (!spot) return giveUp(given, npc, target);
  ranged.seeksVantage[eid] = 1;
  steering.moveTo(eid, spot, { range: AT_SPOT_METRES });
  return "running";
}

function shoot(given: Shooting, npc: Npc, requireSight: boolean, throughGlass: boolean): Status {
  const { targetKey, targetState, ranged, guns, rays } = given;
  const { world, eid, blackboard, steering } = npc;
  const target = blackboard.entity(targetKey);
  const isNew = ranged.target[eid] !== world.handle(target);
  ranged.target[eid] = NO_HANDLE;
  const gun = guns.wieldedBy(eid);
  if (!gun) return npc.fail("noWeapon", "give it a Gun component");
  if (!target) return npc.fail("targetGone");
  if (npc.vitals.life[target] > targetState) return "done";
  if (guns.ammunition.isSpent(gun)) return npc.fail("noAmmunition");
  if (ranged.checkProgress(npc, target, isNew, guns.cooldown[gun]) === "failed") return "failed";
  ranged.target[eid] = world.handle(target);
  ranged.rotateSpeed[eid] = blackboard.number(Keys.RotateSpeed);
  if (isNew || world.tick >= ranged.lookAt[eid]) {
    const range = blackboard.number(Keys.RangedRange) + RANGE_SLACK_METRES + npc.bodies.extraReach(eid, target);
    // It shoots its way through glass, but not at what would not break.
    const sees = npc.hasLineOfSight(target, range, throughGlass) && !(throughGlass && rays.isShielded(eid, target));
    ranged.seenSince[eid] = sees ? (isNew ? 0 : ranged.seenSince[eid]) || world.tick : 0;
    if (sees || isNew) ranged.blindSeconds[eid] = 0;
    if ((sees || isNew) && ranged.seeksVantage[eid]) {
      ranged.seeksVantage[eid] = 0;
      steering.release(eid);
    }
    ranged.lookAt[eid] = world.tick + world.ticks(LOOK_SECONDS);
  }
  if (ranged.seenSince[eid] > 0) return "running";
  return requireSight || npc.bodies.speed[eid] === 0 ? failUnseen(given, npc, target) : seekShot(given, npc, target);
}

const shooting = {
  needs: [["Gun", "Hands"]],
  uses,
  plan: planAttack,
  start: ({ ranged }: Shooting, { eid }: Npc) => ranged.add(eid),
  stop: ({ ranged, targetKey }: Shooting, npc: Npc) => ranged.stop(npc, targetKey),
};

export const gunOperator = defineOperator({
  name: "GunOperator",
  summary:
    "Shoots the entity under `targetKey`, with the gun in the active hand or else the NPC's own, until it is past `targetState`. Out of sight, or with something unbreakable in the way, it closes in and then looks for a spot with a clear shot; or with `requireLOS` it fails. Fails if the gun is empty and does not recharge, or if the target [may not be attacked](fighting.md#legal-targets), has no health or loses none for a minute. Removes the key when it stops.",
  ...shooting,
  fields: {
    ...targeting,
    requireLOS: field.boolean({ default: false }),
    opaqueKey: opaqueKey(false),
    shutdownState: shutdownState("TaskFinished"),
  },
  runsInBackground: outlastsTask,
  update: (fields, npc) => shoot(fields, npc, fields.requireLOS, fields.opaqueKey),
});

export const rangedOperator = defineOperator({
  name: "RangedOperator",
  summary: "The legacy dialect's `GunOperator`, which always requires sight, and sees through glass.",
  ...shooting,
  fields: targeting,
  update: (fields, npc) => shoot(fields, npc, true, true),
});
