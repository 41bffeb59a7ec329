import { Attacking, defineOperator, Keys, type Operator, Turning } from "@populace/behavior";
import { field } from "@populace/content";
import {
  atan2,
  DEGREE,
  defineSystem,
  Intent,
  Intents,
  Life,
  NO_ENTITY,
  placeAt,
  Transforms,
  Vitals,
} from "@populace/core";
import { Motion } from "@populace/steering";
import { Beliefs } from "@populace/tactics";
import { Projectiles } from "./projectiles.js";
import { AIM_SECONDS } from "./ranged.js";
import { Guns, MeleeWeapons } from "./weapons.js";

const FIRING_ARC = 15 * DEGREE;
/** The NPC fires up to this multiple of `RangedRange`, so that a target which takes a step back is not lost. */
const RANGE_SHARE = 1.25;

/** NPCs that attack for a set time. */
export class Bursts extends Attacking {
  readonly savedAs = "bursts";
  readonly beganAt: Int32Array = this.integers("beganAt");
  /** Set while the target is in sight. */
  readonly target = this.handles("target");
  readonly seenSince: Int32Array = this.integers("seenSince");
  /** Where the NPC aims while the target is out of sight. */
  readonly x: Float64Array = this.floats("x");
  readonly y: Float64Array = this.floats("y");
  readonly z: Float64Array = this.floats("z");
  readonly isBlind: Uint8Array = this.bytes("isBlind");
  readonly rotateSpeed: Float64Array = this.floats("rotateSpeed");
}

/** Aims and attacks in every tick, since a brain updates `BurstOperator` less often. */
export const burstsSystem = defineSystem({
  name: "bursts",
  phase: "rules",
  reads: { bursts: Bursts },
  writes: {
    vitals: Vitals,
    transforms: Transforms,
    turning: Turning,
    guns: Guns,
    weapons: MeleeWeapons,
    intents: Intents,
    projectiles: Projectiles,
    motion: Motion,
  },
  update({ turning, bursts, vitals, transforms: { x, y, surface }, guns, weapons, intents, projectiles }, world) {
    for (const entity of bursts.members()) {
      if (!vitals.canAct(entity)) continue;
      const target = world.resolve(bursts.target[entity]);
      const gun = guns.loadedGunOf(entity);
      const [aimX, aimY] = target ? [x[target], y[target]] : [bursts.x[entity], bursts.y[entity]];
      const aim = target && gun ? guns.aimAt(entity, gun, target) : atan2(aimY - y[entity], aimX - x[entity]);
      const turnSpeed = bursts.rotateSpeed[entity];
      const offset = target
        ? turning.track(entity, target, aim, turnSpeed)
        : turning.turnTowards(entity, aim, turnSpeed * world.dt);
      if (offset > FIRING_ARC) continue;
      if (target ? world.tick - bursts.seenSince[entity] < world.ticks(AIM_SECONDS) : !bursts.isBlind[entity]) continue;
      if (gun) {
        if (!guns.tryUse(gun)) continue;
        if (target) intents.state(Intent.Shoot, entity, target);
        else projectiles.fireAt(entity, placeAt(surface[entity], aimX, aimY, bursts.z[entity]), NO_ENTITY);
      } else if (target && weapons.canStrike(entity, target) && weapons.tryUse(weapons.wieldedBy(entity))) {
        intents.state(Intent.Strike, entity, target);
      }
    }
  },
});

export const burstOperator: Operator = defineOperator({
  name: "BurstOperator",
  summary:
    "Faces the target and attacks it for `seconds`, whenever it has a clear shot: with a loaded gun, or else in melee. Out of sight, it faces where its team believes the target to be. It does not move the NPC.",
  needs: [["Gun", "MeleeWeapon", "Hands"]],
  fields: {
    targetKey: field.key("coordinates", { default: "Threat" }),
    seconds: field.number({ min: 0, max: 86_400, default: 1.5 }),
    hold: field.boolean({
      default: false,
      summary: "It lasts its time even once the target is dead or the gun empty.",
    }),
    blind: field.boolean({ default: false, summary: "Out of sight, it fires at that place." }),
    within: field.number({
      min: 0,
      optional: true,
      summary: "It is done as soon as the target is this near, in metres.",
    }),
  },
  uses: { bursts: Bursts, beliefs: Beliefs, guns: Guns, weapons: MeleeWeapons },
  lasts: ({ seconds }) => seconds,
  update({ targetKey, seconds, hold, blind, within, bursts, beliefs, guns, weapons }, npc) {
    const { world, eid, blackboard, transforms } = npc;
    const place = beliefs.place(npc, targetKey);
    if (!place) return npc.fail("noTarget");
    if (within !== undefined && transforms.distanceTo(eid, place) <= within) return "done";
    const target = blackboard.entity(targetKey);
    if (target && !bursts.mayFight(eid, target)) return npc.fail("targetGone");
    if (!bursts.has[eid]) bursts.beganAt[eid] = world.tick;
    bursts.add(eid);
    bursts.noteTarget(eid, target);
    const range = RANGE_SHARE * blackboard.number(Keys.RangedRange);
    const isSeen = transforms.has[target] === 1 && npc.hasLineOfSight(target, range, false);
    const isDead = isSeen && npc.vitals.life[target] === Life.Dead;
    const wasSeen = bursts.seenSince[eid] > 0;
    bursts.target[eid] = world.handle(isSeen && !isDead ? target : NO_ENTITY);
    bursts.seenSince[eid] = isSeen ? bursts.seenSince[eid] || world.tick : 0;
    bursts.x[eid] = place.x;
    bursts.y[eid] = place.y;
    bursts.z[eid] = place.z;
    bursts.isBlind[eid] = +(blind && !isDead);
    bursts.rotateSpeed[eid] = blackboard.number(Keys.RotateSpeed);
    if (world.tick - bursts.beganAt[eid] >= world.ticks(seconds)) return "done";
    const canAttack = guns.loadedGunOf(eid) || (isSeen && weapons.canStrike(eid, target));
    return !hold && (isDead || !canAttack || (wasSeen && !target)) ? "done" : "running";
  },
  stop: ({ bursts }, { eid }) => bursts.remove(eid),
});
