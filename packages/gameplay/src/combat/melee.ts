import {
  defineOperator,
  giveUpOn,
  Keys,
  lifeState,
  outlastsTask,
  shutdownState,
  turnTowards,
} from "@populace/behavior";
import { field } from "@populace/content";
import {
  Airborne,
  atan2,
  Bodies,
  DEFAULT_RADIUS,
  type Entity,
  Intent,
  Intents,
  length,
  NO_HANDLE,
  Transforms,
  Vitals,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { Juking, Steering } from "@populace/steering";
import { missedEvent } from "../events.js";
import { Combat, planAttack } from "./combat.js";
import { MeleeWeapons } from "./weapons.js";

const GIVE_UP_METRES = 14;
/** Standing at its target for this long without a blow, it must be behind glass or behind a crowd. */
const FUTILE_SECONDS = 5;
const REVIEW_SECONDS = 0.25;
const MOVING_SPEED = 0.5;
/** It backs off for this share of the cooldown, and ever less urgently up to this many weapon ranges. */
const BACKING_SHARE = 0.55;
const BACKING_RANGES = 4;

/** Strikes whenever the target is in reach and the weapon is ready. */
export class MeleeCombat extends Combat {
  readonly savedAs = "meleeCombat";
  readonly targetState: Uint8Array = this.bytes("targetState");
  readonly missChance: Float64Array = this.floats("missChance");
  readonly futileSeconds: Float64Array = this.floats("futileSeconds");

  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly weapons = this.writes(MeleeWeapons);
  private readonly airborne = this.reads(Airborne);
  private readonly steering = this.writes(Steering);
  private readonly rays = this.reads(Rays);
  private readonly intents = this.writes(Intents);
  private readonly juking = this.writes(Juking);

  /** Large bodies reach further, or they could never get near enough. */
  reachOf(entity: Entity, weapon: Entity, target: Entity): number {
    const { radius } = this.bodies;
    const bulk = radius[entity] + radius[target];
    return Math.max(bulk + 0.35, this.weapons.range[weapon] + Math.max(0, bulk - 2 * DEFAULT_RADIUS));
  }

  /** Whether a blow would land: in reach, with nothing between, and both on the ground. */
  canStrike(entity: Entity, weapon: Entity, target: Entity): boolean {
    return (
      this.transforms.distance(entity, target) <= this.reachOf(entity, weapon, target) &&
      this.hasOpening(entity, target)
    );
  }

  /** All but the reach. */
  hasOpening(entity: Entity, target: Entity): boolean {
    if (this.airborne.has[entity] || this.airborne.has[target]) return false;
    return this.rays.reaches(entity, target);
  }

  run(): void {
    const { world, transforms, weapons } = this;
    const { x, y } = transforms;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const target = world.resolve(this.target[entity]);
      if (!target || !this.vitals.canAct(entity)) continue;
      if (this.vitals.life[target] > this.targetState[entity]) {
        this.steering.release(entity);
        continue;
      }
      const distance = transforms.distance(entity, target);
      const weapon = weapons.wieldedBy(entity);
      const reach = this.reachOf(entity, weapon, target);
      if (distance <= 2 * reach)
        turnTowards(world, entity, atan2(y[target] - y[entity], x[target] - x[entity]), Math.PI);
      if (!weapons.has[weapon] || !weapons.isReady(weapon)) continue;
      if (distance <= reach && this.canStrike(entity, weapon, target)) {
        this.swing(entity, weapon, target);
      } else if (this.steering.isHolding(entity) || this.bodies.speed[entity] === 0) {
        this.futileSeconds[entity] += world.dt;
      }
    }
  }

  private swing(entity: Entity, weapon: Entity, target: Entity): void {
    const { world, weapons, bodies } = this;
    const isMoving = length(bodies.vx[target], bodies.vy[target]) > MOVING_SPEED;
    weapons.use(weapon);
    this.futileSeconds[entity] = 0;
    if (isMoving && world.random.next(entity) < this.missChance[entity]) {
      world.events.emit(missedEvent, entity, { target: world.serial[target] });
    } else {
      this.intents.state(Intent.Strike, entity, target);
    }
    this.juking.backOff(
      entity,
      target,
      weapons.cooldown[weapon] * BACKING_SHARE,
      weapons.range[weapon] * BACKING_RANGES,
    );
  }
}

export const meleeOperator = defineOperator({
  name: "MeleeOperator",
  summary:
    "Chases the entity under `targetKey`, and strikes it with the weapon in the active hand or else the NPC's own, until it is past `targetState`. Fails if the target has no health, loses none for a minute, gets 14 m away (or 1.4 × `VisionRadius`, if more), or cannot be struck for 5 s from where the NPC stands. Removes the key when it stops.",
  needs: [["MeleeWeapon", "Hands"]],
  fields: {
    targetKey: field.key("entity"),
    targetState: lifeState("Alive"),
    shutdownState: shutdownState("TaskFinished"),
  },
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
    if (!meleeWeapons.has[weapon]) return npc.fail("noWeapon", "give it a MeleeWeapon component");
    if (!target) return npc.fail("targetGone");
    if (npc.vitals.life[target] > targetState) return "done";
    if (meleeCombat.judge(npc, target, isNew, meleeWeapons.cooldown[weapon]) === "failed") return "failed";
    const giveUp = Math.max(GIVE_UP_METRES, 1.4 * blackboard.number(Keys.VisionRadius));
    if (npc.transforms.distance(eid, target) > giveUp) return giveUpOn(npc, target, "outOfRange");
    if (meleeCombat.futileSeconds[eid] > FUTILE_SECONDS) return giveUpOn(npc, target, "outOfReach");
    meleeCombat.target[eid] = world.handle(target);
    meleeCombat.targetState[eid] = targetState;
    meleeCombat.missChance[eid] = blackboard.number(Keys.MeleeMissChance);
    if (npc.bodies.speed[eid] === 0) return "running";
    const range = Math.min(blackboard.number(Keys.MeleeRange), meleeCombat.reachOf(eid, weapon, target) - 0.25);
    // The system does the fighting, and ends the move when it is over.
    return meleeCombat.pursue(npc, target, range) === "running" ? npc.untilMoveEnds(REVIEW_SECONDS) : "failed";
  },
  stop: ({ targetKey, meleeCombat }, npc) => meleeCombat.leave(npc, targetKey),
});
