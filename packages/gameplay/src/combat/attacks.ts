import { defineCondition, defineOperator, Shun } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import { DEGREE, Intent, Intents, wrapAngle } from "@populace/core";
import { Rays } from "@populace/navigation";
import { Senses } from "@populace/perception";
import { Ammunition } from "../ammunition/ammunition.js";
import { loadedGunEvent, missedEvent } from "../events.js";
import { Projectiles } from "./projectiles.js";
import { Guns, MeleeWeapons } from "./weapons.js";

// Single shots and blows, for a brain that does its own timing. Each operator does all its work as it starts.

const fire = defineOperator({
  name: "FireOperator",
  summary:
    "Fires one round at the coordinates, seen or not and whatever the gun's `fireRate`, with the gun in the active hand or else the NPC's own. It does nothing if that is empty, or if the entity [may not be attacked](fighting.md#legal-targets).",
  needs: [["Gun", "Hands"]],
  fields: {
    targetKey: field.key("coordinates", { default: "LastKnownPosition" }),
    leadKey: field.key("entity", {
      default: "Enemy",
      summary: "If this entity stands at the coordinates, the shot leads it.",
    }),
    leadWithin: field.number({
      min: 0,
      default: 1,
      summary: "Metres from the coordinates that count as standing there.",
    }),
  },
  uses: { guns: Guns, ammunition: Ammunition, intents: Intents, projectiles: Projectiles, senses: Senses },
  start({ targetKey, leadKey, leadWithin, guns, ammunition, intents, projectiles, senses }, npc) {
    const { eid, blackboard, transforms } = npc;
    const gun = guns.wieldedBy(eid);
    const aim = blackboard.point(targetKey);
    const target = blackboard.entity(targetKey) || blackboard.entity(leadKey);
    if (!aim || !gun || (target && !senses.mayFight(eid, target)) || !ammunition.spendRound(gun)) return;
    const isThere = target && transforms.distanceTo(target, aim) <= leadWithin;
    if (isThere) intents.state(Intent.Shoot, eid, target);
    else projectiles.fireAt(eid, aim, target);
  },
});

const reload = defineOperator({
  name: "ReloadOperator",
  summary: "Fills the gun in the active hand, or else the NPC's own, at once and from a reserve that never runs out.",
  uses: { guns: Guns, ammunition: Ammunition },
  needs: [["Gun", "Hands"]],
  start({ guns, ammunition }, { world, eid }) {
    const gun = guns.wieldedBy(eid);
    if (!ammunition.has[gun]) return;
    const amount = ammunition.room(gun);
    ammunition.install(gun, ammunition.capacity[gun], ammunition.capacity[gun], ammunition.rate[gun]);
    world.events.emit(loadedGunEvent, eid, { target: null, amount });
  },
});

const strike = defineOperator({
  name: "StrikeOperator",
  summary:
    "Strikes one blow, whatever the weapon's `attackRate`, with the `MeleeWeapon` in the active hand or else the NPC's own. It misses unless the target is in reach and within `arc`.",
  needs: [["MeleeWeapon", "Hands"]],
  fields: {
    targetKey: field.key("entity", { default: "Enemy" }),
    arc: field.number({ min: 0, max: 180, default: 45, summary: "Degrees to each side of straight ahead." }),
  },
  uses: { weapons: MeleeWeapons, intents: Intents, senses: Senses },
  start({ targetKey, arc, weapons, intents, senses }, { world, eid, blackboard, transforms }) {
    const target = blackboard.entity(targetKey);
    if (!target || !weapons.wieldedBy(eid) || !senses.mayFight(eid, target)) return;
    const isInArc = Math.abs(wrapAngle(weapons.aimAt(eid, target) - transforms.facing[eid])) <= arc * DEGREE + 1e-9;
    if (isInArc && weapons.canStrike(eid, target)) intents.state(Intent.Strike, eid, target);
    else world.events.emit(missedEvent, eid, { target: world.serial[target] });
  },
});

/** It follows this far inside its reach, which leaves room for a stride between two thinks. */
const CLOSING_METRES = 0.8;
const WALKING_SPEED = 0.2;
const STEP_METRES = 0.08;

const stayInReach = defineOperator({
  name: "StayInReachOperator",
  summary:
    "Runs in the background. Once the entity walks away, it follows it, so as to keep it in reach of the NPC's `MeleeWeapon`. It never fails.",
  fields: { targetKey: field.key("entity", { default: "Enemy" }) },
  uses: { weapons: MeleeWeapons },
  runsInBackground: () => true,
  state: () => ({ metres: -1 }),
  update({ targetKey, weapons }, { eid, blackboard, transforms, bodies, steering, state }) {
    const target = blackboard.entity(targetKey);
    const weapon = weapons.wieldedBy(eid);
    if (!transforms.has[target] || !weapon || bodies.speed[eid] === 0) return "done";
    const { x, y } = transforms;
    const receding = (x[target] - x[eid]) * bodies.vx[target] + (y[target] - y[eid]) * bodies.vy[target];
    const distance = transforms.distance(eid, target);
    // One that a game moves in steps has no velocity in between, so the distance is watched too.
    const isLeaving =
      receding > WALKING_SPEED * distance || (state.metres >= 0 && distance > state.metres + STEP_METRES);
    if (state.metres < 0) state.metres = distance;
    if (!isLeaving) return "running";
    const range = Math.max(0, weapons.reachOf(eid, target, weapon) - CLOSING_METRES);
    steering.moveTo(eid, transforms.placeOf(target), { range, target, keepNear: true });
    return "done";
  },
  stop: (_, { eid, steering }) => steering.release(eid),
});

export const attackTags: readonly TagDefinition[] = [
  fire,
  reload,
  strike,
  stayInReach,
  defineCondition({
    name: "CanStrikePrecondition",
    summary:
      "A blow would land: the entity is in reach of the NPC's `MeleeWeapon`, nothing is between, and both are on the ground. With no such weapon, any distance will do.",
    fields: { targetKey: field.key("entity", { default: "Enemy" }) },
    uses: { weapons: MeleeWeapons },
    test({ targetKey, weapons }, { eid, blackboard }) {
      const target = blackboard.entity(targetKey);
      if (!target) return false;
      return weapons.wieldedBy(eid) ? weapons.canStrike(eid, target) : weapons.isUnobstructed(eid, target);
    },
  }),
  defineCondition({
    name: "GunEmptyPrecondition",
    summary: "The NPC has a gun, in its active hand or else its own, with no round in it.",
    uses: { guns: Guns, ammunition: Ammunition },
    detects: ["Gun"],
    test({ guns, ammunition }, npc) {
      const gun = guns.expectedFor(npc);
      if (!gun) npc.dryRun?.remark("it has no gun");
      return ammunition.has[gun] === 1 && ammunition.rounds(gun) === 0;
    },
  }),
  defineCondition({
    name: "ClearShotPrecondition",
    summary:
      "No wall or fixture would stop a shot from where the NPC stands to the coordinates or the entity. Creatures do not count.",
    fields: {
      targetKey: field.key("coordinates", { default: "Enemy" }),
      breaksThrough: field.boolean({
        default: false,
        summary: "What can be broken does not count either, once the NPC has found that there is no way to the entity.",
      }),
    },
    uses: { rays: Rays },
    test({ targetKey, breaksThrough, rays }, { world, eid, blackboard, transforms, unreachableTargets, dryRun }) {
      const aim = blackboard.point(targetKey);
      if (!aim) return false;
      const target = blackboard.entity(targetKey);
      if (rays.trace(transforms.placeOf(eid), aim, target, eid) > 1) return true;
      const isCutOff = breaksThrough && target && unreachableTargets.levelOf(eid, target) !== Shun.None;
      if (isCutOff && !rays.isShielded(eid, target)) return true;
      dryRun?.remark(`${rays.struck ? world.label(rays.struck) : "a wall"} is in the way`);
      return false;
    },
  }),
];
