import { defineCondition, defineOperator, Keys, type Npc } from "@populace/behavior";
import { type Feature, field, inspecting } from "@populace/content";
import { Airborne, type Entity, type Given, NO_ENTITY, type Place } from "@populace/core";
import { Rays, Surfaces } from "@populace/navigation";
import { Senses } from "@populace/perception";
import { straightMetres } from "../combat/flights.js";
import { columnCodec } from "../migration-codecs.js";
import { contactPoints, friendNear } from "./friendly-fire.js";
import { Grenades, grenadesComponent } from "./grenades.js";
import { Missiles, missilesSystem } from "./missiles.js";

const aiming = {
  targetKey: field.key("coordinates", { default: "LastKnownPosition" }),
  minRange: field.number({
    min: 0,
    default: 8,
    summary: "The aim point must be further than this from the NPC and from each of its friends.",
  }),
  maxRange: field.number({ min: 0, default: 32, summary: "And nearer than this to the NPC." }),
};

const uses = {
  grenades: Grenades,
  missiles: Missiles,
  airborne: Airborne,
  rays: Rays,
  senses: Senses,
  surfaces: Surfaces,
};
type Aiming = Given<typeof aiming, typeof uses>;

function refuse(npc: Npc, why: string): false {
  npc.dryRun?.remark(why);
  return false;
}

/** A launched grenade leaves no one time to run, so its whole blast must be clear, wherever it may burst. */
function endangeredByLaunch(grenades: Grenades, npc: Npc, aim: Place): Entity {
  for (const point of grenades.launcher[npc.eid] ? contactPoints(npc, aim) : []) {
    const friend = friendNear(npc, point, grenades.radius[npc.eid]);
    if (friend) return friend;
  }
  return NO_ENTITY;
}

function isSafe({ minRange, maxRange, rays, grenades }: Aiming, npc: Npc, aim: Place): boolean {
  const { world, eid, dryRun } = npc;
  const distance = npc.transforms.distanceTo(eid, aim);
  if (distance <= minRange) return refuse(npc, "the aim point is too near");
  if (distance >= maxRange) return refuse(npc, "the aim point is too far");
  if (rays.lob(npc.transforms.placeOf(eid), aim) <= 1) {
    dryRun?.remark(`${rays.struck ? world.label(rays.struck) : "a wall"} is in the way`);
    return false;
  }
  const friend = friendNear(npc, aim, minRange) || endangeredByLaunch(grenades, npc, aim);
  if (friend) dryRun?.remark(`${world.label(friend)} is too near the blast`);
  return !friend;
}

/** The entity under `targetKey`, or else the NPC's `Enemy`. */
function enemyOf({ targetKey }: Aiming, { blackboard }: Npc): Entity {
  return blackboard.entity(targetKey) || blackboard.entity(Keys.Enemy);
}

/** Where a grenade would meet the target, if that keeps going as it is. */
function leadOf({ grenades, surfaces }: Aiming, { eid, transforms, bodies }: Npc, target: Entity): Place {
  const place = transforms.placeOf(target);
  const flight = straightMetres(transforms.placeOf(eid), place) / grenades.speed[eid];
  return surfaces.step(place, bodies.vx[target] * flight, bodies.vy[target] * flight);
}

const canThrow = defineCondition({
  name: "CanThrowPrecondition",
  summary:
    "It has a grenade and has cooled down, neither it nor its `Enemy` is airborne, and the coordinates are in range, clear of its friends, and behind nothing but tables and `openTop` fixtures. A launcher also needs sight of the enemy.",
  detects: ["Grenades"],
  fields: aiming,
  uses,
  test(fields, npc) {
    const { eid } = npc;
    const { grenades, airborne } = fields;
    if (!grenades.hasOne(eid)) return refuse(npc, "it has no grenade");
    if (grenades.secondsToWait(eid) > 0) return refuse(npc, "it has not cooled down since its last throw");
    const enemy = enemyOf(fields, npc);
    if (airborne.has[eid]) return refuse(npc, "it is airborne");
    if (airborne.has[enemy]) return refuse(npc, "its enemy is airborne");
    const aim = npc.blackboard.point(fields.targetKey);
    if (enemy && !fields.senses.mayFight(eid, enemy)) return refuse(npc, "its enemy may not be attacked");
    if (!aim || !isSafe(fields, npc, aim)) return false;
    if (!grenades.launcher[eid]) return true;
    const sees = enemy ? npc.canSee(enemy, Infinity) : fields.rays.canSee(npc.transforms.placeOf(eid), aim);
    return sees || refuse(npc, "a launcher needs sight of its target");
  },
});

const hasGrenade = defineCondition({
  name: "HasGrenadePrecondition",
  summary: "It has a grenade left, whether or not it has cooled down.",
  detects: ["Grenades"],
  fields: {
    launcher: field.boolean({ optional: true, summary: "If given, whether it must have a launcher, or must not." }),
  },
  uses,
  test({ launcher, grenades }, { eid }) {
    return grenades.hasOne(eid) && (launcher === undefined || grenades.launcher[eid] === +launcher);
  },
});

const aimGrenade = defineOperator({
  name: "AimGrenadeOperator",
  summary:
    "Stores where to throw: the coordinates, or by `chance` where its `Enemy` really is. A launcher leads the enemy instead. Either is done only if that point is safe to throw at. Invalid with no grenade or no coordinates.",
  needs: ["Grenades"],
  fields: {
    key: field.output("coordinates", { default: "GrenadeAim" }),
    ...aiming,
    chance: field.number({ min: 0, max: 1, default: 0.5, summary: "That a hand grenade goes to the true position." }),
  },
  uses,
  plan(fields, npc) {
    const { eid, blackboard, transforms } = npc;
    const { grenades } = fields;
    const known = blackboard.point(fields.targetKey);
    if (!known || !grenades.hasOne(eid)) return false;
    const enemy = enemyOf(fields, npc);
    let better: Place | undefined;
    if (enemy && grenades.launcher[eid]) better = leadOf(fields, npc, enemy);
    else if (enemy && npc.random() < fields.chance) better = transforms.placeOf(enemy);
    blackboard.set(fields.key, better && isSafe(fields, npc, better) ? better : known);
    return true;
  },
});

const throwGrenade = defineOperator({
  name: "ThrowGrenadeOperator",
  summary:
    "Throws or launches a grenade at the coordinates, and starts the cooldown. It does nothing with none left, or while airborne. A launcher holds its fire if the blast could reach the NPC or a friend; a throw is made safe or not.",
  needs: ["Grenades"],
  fields: { targetKey: field.key("coordinates", { default: "GrenadeAim" }) },
  uses,
  start({ targetKey, grenades, missiles }, npc) {
    const { eid } = npc;
    const aim = npc.blackboard.point(targetKey);
    if (!aim || endangeredByLaunch(grenades, npc, aim)) return;
    missiles.release(eid, aim, grenades.fuse[eid], grenades.launcher[eid] === 1);
  },
});

const dropGrenade = defineOperator({
  name: "DropGrenadeOperator",
  summary:
    "Leaves a live grenade underfoot, and starts the cooldown. It does nothing with none left, or while airborne.",
  needs: ["Grenades"],
  fields: { fuse: field.number({ min: 0, max: 86_400, default: 3, summary: "Seconds until it bursts." }) },
  uses,
  start: ({ fuse, missiles }, { eid, transforms }) => missiles.release(eid, transforms.placeOf(eid), fuse, false),
});

export const grenadesFeature: Feature = {
  name: "grenades",
  stores: [Grenades, Missiles],
  components: [grenadesComponent],
  tags: [canThrow, hasGrenade, aimGrenade, throwGrenade, dropGrenade],
  migrationCodecs: [columnCodec("grenades", Grenades, "left")],
  systems: [missilesSystem],
  inspect: inspecting(Grenades, (grenades, entity) => ({
    grenades: { count: grenades.countOf(entity) ?? null, readyIn: grenades.secondsToWait(entity) },
  })),
};
