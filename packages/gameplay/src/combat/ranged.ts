import {
  defineOperator,
  giveUpOn,
  Keys,
  lifeState,
  type Npc,
  opaqueKey,
  outlastsTask,
  type Status,
  shutdownState,
  turnTowards,
} from "@populace/behavior";
import { field, type Key } from "@populace/content";
import { DEGREE, type Entity, Intent, Intents, type Life, NO_HANDLE, Vitals } from "@populace/core";
import { Ammunition } from "../ammunition/ammunition.js";
import { Combat, planAttack } from "./combat.js";
import { aimAt } from "./projectiles.js";
import { Guns } from "./weapons.js";

const LOOK_SECONDS = 0.2;
const AIM_SECONDS = 0.2;
const FIRING_ARC = 30 * DEGREE;
/** A target just inside the range when it was picked is not lost by one step. */
const RANGE_SLACK_METRES = 0.5;
/** Out of sight, it closes to this share of its range. */
const CLOSING_SHARE = 0.8;
/** Standing as near as it can get for this long without sight, it must be walled off from its target. */
const BLIND_SECONDS = 3;

/** Turns to the target, and fires whenever it has been in sight long enough and the gun is ready. */
export class RangedCombat extends Combat {
  readonly savedAs = "rangedCombat";
  readonly rotateSpeed: Float64Array = this.floats("rotateSpeed");
  /** The tick since which the target has been in sight, or 0. */
  readonly seenSince: Int32Array = this.integers("seenSince");
  readonly lookAt: Int32Array = this.integers("lookAt");
  readonly blindSeconds: Float64Array = this.floats("blindSeconds");

  private readonly guns = this.writes(Guns);
  readonly ammunition = this.writes(Ammunition);
  private readonly vitals = this.reads(Vitals);
  private readonly intents = this.writes(Intents);

  run(): void {
    const { world, guns } = this;
    const aimTicks = world.ticks(AIM_SECONDS);
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const target = world.resolve(this.target[entity]);
      if (!target || this.seenSince[entity] === 0 || !this.vitals.canAct(entity)) continue;
      const gun = guns.wieldedBy(entity);
      if (!guns.has[gun]) continue;
      const offset = turnTowards(world, entity, aimAt(world, entity, gun, target), this.rotateSpeed[entity] * world.dt);
      if (offset > FIRING_ARC || world.tick - this.seenSince[entity] < aimTicks || !guns.isReady(gun)) continue;
      if (!this.ammunition.spendRound(gun)) continue;
      guns.use(gun);
      this.intents.state(Intent.Shoot, entity, target);
    }
  }

  look(npc: Npc, target: Entity, isNew: boolean, seesThroughGlass: boolean): boolean {
    const { world } = this;
    const { eid } = npc;
    if (isNew || world.tick >= this.lookAt[eid]) {
      const sees = npc.hasLineOfSight(
        target,
        npc.blackboard.number(Keys.RangedRange) + RANGE_SLACK_METRES,
        seesThroughGlass,
      );
      this.seenSince[eid] = sees ? (isNew ? 0 : this.seenSince[eid]) || world.tick : 0;
      if (sees || isNew) this.blindSeconds[eid] = 0;
      this.lookAt[eid] = world.tick + world.ticks(LOOK_SECONDS);
    }
    return this.seenSince[eid] > 0;
  }
}

function shoot(npc: Npc, targetKey: Key, targetState: Life, requireSight: boolean, seesThroughGlass: boolean): Status {
  const { world, eid, blackboard, steering } = npc;
  const combat = world.use(RangedCombat);
  const guns = world.use(Guns);
  const target = blackboard.entity(targetKey);
  const isNew = combat.target[eid] !== world.handle(target);
  combat.target[eid] = NO_HANDLE;
  const gun = guns.wieldedBy(eid);
  if (!guns.has[gun]) return npc.fail("noWeapon", "give it a Gun component");
  if (!target) return npc.fail("targetGone");
  if (npc.vitals.life[target] > targetState) return "done";
  if (combat.ammunition.isSpent(gun)) return npc.fail("noAmmunition");
  if (combat.judge(npc, target, isNew, guns.cooldown[gun]) === "failed") return "failed";
  combat.target[eid] = world.handle(target);
  combat.rotateSpeed[eid] = blackboard.number(Keys.RotateSpeed);
  if (combat.look(npc, target, isNew, seesThroughGlass)) return "running";
  if (requireSight || npc.bodies.speed[eid] === 0) return npc.fail("noSight");
  if (steering.isHolding(eid)) combat.blindSeconds[eid] += npc.dt;
  if (combat.blindSeconds[eid] > BLIND_SECONDS) return giveUpOn(npc, target, "noSight");
  const isClosing = steering.target[eid] === combat.target[eid] && !steering.isHolding(eid);
  return isClosing ? "running" : combat.pursue(npc, target, blackboard.number(Keys.RangedRange) * CLOSING_SHARE);
}

const targeting = { targetKey: field.key("entity"), targetState: lifeState("Alive") };

function start(_: unknown, { world, eid }: Npc): void {
  world.use(RangedCombat).add(eid);
}

function stop({ targetKey }: { targetKey: Key }, npc: Npc): void {
  npc.world.use(RangedCombat).leave(npc, targetKey);
}

export const gunOperator = defineOperator({
  name: "GunOperator",
  summary:
    "Shoots the entity under `targetKey`, with the gun in the active hand or else the NPC's own, until it is past `targetState`. Out of sight it closes in, or with `requireLOS` fails. Fails if the gun is empty and does not recharge, or if the target has no health or loses none for a minute. Removes the key when it stops.",
  needs: [["Gun", "Hands"]],
  fields: {
    ...targeting,
    requireLOS: field.boolean({ default: false }),
    opaqueKey: opaqueKey(false),
    shutdownState: shutdownState("TaskFinished"),
  },
  runsInBackground: outlastsTask,
  plan: planAttack,
  start,
  update: (fields, npc) => shoot(npc, fields.targetKey, fields.targetState, fields.requireLOS, fields.opaqueKey),
  stop,
});

export const rangedOperator = defineOperator({
  name: "RangedOperator",
  summary: "The legacy dialect's `GunOperator`, which always requires sight, and sees through glass.",
  needs: [["Gun", "Hands"]],
  fields: targeting,
  plan: planAttack,
  start,
  update: ({ targetKey, targetState }, npc) => shoot(npc, targetKey, targetState, true, true),
  stop,
});
