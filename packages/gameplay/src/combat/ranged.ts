import {
  defineOperator,
  giveUpOn,
  Keys,
  type Npc,
  opaqueKey,
  outlastsTask,
  type Status,
  shutdownState,
  Turning,
} from "@populace/behavior";
import { field } from "@populace/content";
import { DEGREE, defineSystem, type Given, Intent, Intents, NO_HANDLE, Vitals } from "@populace/core";
import { Motion } from "@populace/steering";
import { Combat, planAttack, targeting } from "./combat.js";
import { Guns } from "./weapons.js";

const LOOK_SECONDS = 0.2;
export const AIM_SECONDS = 0.2;
export const FIRING_ARC = 30 * DEGREE;
/** A target just inside the range when it was picked is not lost by one step. */
const RANGE_SLACK_METRES = 0.5;
/** With its target out of sight, the NPC closes to this share of its range. */
const CLOSING_SHARE = 0.8;
/** An NPC that is as near as it can get, and has no sight for this long, gives up: its target is walled off. */
const BLIND_SECONDS = 3;

export class RangedCombat extends Combat {
  readonly savedAs = "rangedCombat";
  readonly rotateSpeed: Float64Array = this.floats("rotateSpeed");
  /** The tick since which the target has been in sight, or 0. */
  readonly seenSince: Int32Array = this.integers("seenSince");
  /** The tick of the next line-of-sight test. */
  readonly lookAt: Int32Array = this.integers("lookAt");
  readonly blindSeconds: Float64Array = this.floats("blindSeconds");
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
      const offset = turning.turnTowards(
        entity,
        guns.aimAt(entity, gun, target),
        ranged.rotateSpeed[entity] * world.dt,
      );
      const isAimed = offset <= FIRING_ARC && world.tick - ranged.seenSince[entity] >= aimTicks;
      if (isAimed && guns.tryUse(gun)) intents.state(Intent.Shoot, entity, target);
    }
  },
});

const uses = { ranged: RangedCombat, guns: Guns };
type Shooting = Given<typeof targeting, typeof uses>;

function shoot(
  { targetKey, targetState, ranged, guns }: Shooting,
  npc: Npc,
  requireSight: boolean,
  throughGlass: boolean,
): Status {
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
    const sees = npc.hasLineOfSight(target, blackboard.number(Keys.RangedRange) + RANGE_SLACK_METRES, throughGlass);
    ranged.seenSince[eid] = sees ? (isNew ? 0 : ranged.seenSince[eid]) || world.tick : 0;
    if (sees || isNew) ranged.blindSeconds[eid] = 0;
    ranged.lookAt[eid] = world.tick + world.ticks(LOOK_SECONDS);
  }
  if (ranged.seenSince[eid] > 0) return "running";
  if (requireSight || npc.bodies.speed[eid] === 0) return npc.fail("noSight");
  if (steering.isHolding(eid)) ranged.blindSeconds[eid] += npc.dt;
  if (ranged.blindSeconds[eid] > BLIND_SECONDS) return giveUpOn(npc, target, "noSight");
  const isClosing = steering.target[eid] === ranged.target[eid] && !steering.isHolding(eid);
  return isClosing ? "running" : ranged.pursue(npc, target, blackboard.number(Keys.RangedRange) * CLOSING_SHARE);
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
    "Shoots the entity under `targetKey`, with the gun in the active hand or else the NPC's own, until it is past `targetState`. Out of sight it closes in, or with `requireLOS` fails. Fails if the gun is empty and does not recharge, or if the target has no health or loses none for a minute. Removes the key when it stops.",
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
