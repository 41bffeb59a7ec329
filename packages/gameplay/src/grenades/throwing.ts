import { defineOperator, definePrecondition, Keys, type Npc, type Point, Verdict } from "@populace/behavior";
import { blackboardKey, outputKey, type TagDefinition } from "@populace/content";
import { Airborne, type Entity, length } from "@populace/core";
import { Rays } from "@populace/navigation";
import { Squads } from "@populace/tactics";
import { z } from "zod";
import { Grenades } from "./grenades.js";
import { Missiles } from "./missiles.js";

const aiming = {
  targetKey: blackboardKey("coordinates", "LastKnownPosition"),
  minRange: z
    .number()
    .min(0)
    .default(8)
    .describe("The aim point must be further than this from the NPC and from each squadmate."),
  maxRange: z.number().min(0).default(32).describe("And nearer than this to the NPC."),
};

type Aiming = z.output<z.ZodObject<typeof aiming>>;

function refuse(npc: Npc, why: string): false {
  npc.dryRun?.remark(why);
  return false;
}

function isSafe({ minRange, maxRange }: Aiming, npc: Npc, aim: Point): boolean {
  const { world, entity, dryRun } = npc;
  const { x, y } = npc.transforms;
  const rays = world.use(Rays);
  const distance = length(aim.x - x[entity], aim.y - y[entity]);
  if (distance <= minRange) return refuse(npc, "the aim point is too near");
  if (distance >= maxRange) return refuse(npc, "the aim point is too far");
  if (rays.lob(x[entity], y[entity], aim.x, aim.y) <= 1) {
    dryRun?.remark(`${rays.struck ? world.label(rays.struck) : "a wall"} is in the way`);
    return false;
  }
  for (const mate of world.use(Squads).matesOf(entity)) {
    if (length(aim.x - x[mate], aim.y - y[mate]) > minRange) continue;
    dryRun?.remark(`${world.label(mate)} is too near the aim point`);
    return false;
  }
  return true;
}

/** Whom the coordinates stand for, if anyone. */
function chaseTargetOf({ targetKey }: Aiming, { blackboard }: Npc): Entity {
  return blackboard.entity(targetKey) || blackboard.entity(Keys.Enemy);
}

/** Where a grenade would meet the target, if that keeps going as it is. */
function leadOf({ world, entity, transforms, bodies }: Npc, target: Entity): Point {
  const flight = transforms.distance(entity, target) / world.use(Grenades).speed[entity];
  return { x: transforms.x[target] + bodies.vx[target] * flight, y: transforms.y[target] + bodies.vy[target] * flight };
}

function canRelease({ world, entity }: Npc): boolean {
  return world.use(Grenades).hasOne(entity) && !world.use(Airborne).has[entity];
}

const canThrow = definePrecondition({
  name: "CanThrowPrecondition",
  summary:
    "It has a grenade and has cooled down, neither it nor its `Enemy` is airborne, and the coordinates are in range, clear of its squad, and behind nothing but tables and `openTop` fixtures. A launcher also needs sight of the enemy.",
  detects: ["Grenades"],
  fields: aiming,
  test(fields, npc) {
    const { world, entity } = npc;
    const grenades = world.use(Grenades);
    if (!grenades.hasOne(entity)) return refuse(npc, "it has no grenade");
    if (grenades.secondsToWait(entity) > 0) return refuse(npc, "it has not cooled down since its last throw");
    const { has: aloft } = world.use(Airborne);
    const chaseTarget = chaseTargetOf(fields, npc);
    if (aloft[entity]) return refuse(npc, "it is airborne");
    if (aloft[chaseTarget]) return refuse(npc, "its enemy is airborne");
    const aim = npc.blackboard.point(fields.targetKey);
    if (!aim || !isSafe(fields, npc, aim)) return false;
    if (!grenades.launcher[entity]) return true;
    const { x, y } = npc.transforms;
    const sees = chaseTarget
      ? npc.canSee(chaseTarget, Infinity)
      : world.use(Rays).canSee(x[entity], y[entity], aim.x, aim.y);
    return sees || refuse(npc, "a launcher needs sight of its target");
  },
});

const hasGrenade = definePrecondition({
  name: "HasGrenadePrecondition",
  summary: "It has a grenade left, whether or not it has cooled down.",
  detects: ["Grenades"],
  fields: { launcher: z.boolean().optional().describe("If given, whether it must have a launcher, or must not.") },
  test({ launcher }, { world, entity }) {
    const grenades = world.use(Grenades);
    return grenades.hasOne(entity) && (launcher === undefined || grenades.launcher[entity] === +launcher);
  },
});

const aimGrenade = defineOperator({
  name: "AimGrenadeOperator",
  summary:
    "Stores where to throw: the coordinates, or by `chance` where its `Enemy` really is. A launcher leads the enemy instead. Either is done only if that point is safe to throw at. Invalid with no grenade or no coordinates.",
  needs: ["Grenades"],
  fields: {
    key: outputKey("coordinates", "GrenadeAim"),
    ...aiming,
    chance: z.number().min(0).max(1).default(0.5).describe("That a hand grenade goes to the true position."),
  },
  plan(fields, npc) {
    const { world, entity, blackboard, transforms } = npc;
    const grenades = world.use(Grenades);
    const known = blackboard.point(fields.targetKey);
    if (!known || !grenades.hasOne(entity)) return Verdict.Invalid;
    const chaseTarget = chaseTargetOf(fields, npc);
    let better: Point | undefined;
    if (chaseTarget && grenades.launcher[entity]) better = leadOf(npc, chaseTarget);
    else if (chaseTarget && npc.random() < fields.chance)
      better = { x: transforms.x[chaseTarget], y: transforms.y[chaseTarget] };
    blackboard.set(fields.key, better && isSafe(fields, npc, better) ? better : known);
    return Verdict.Valid;
  },
});

const throwGrenade = defineOperator({
  name: "ThrowGrenadeOperator",
  summary:
    "Throws or launches a grenade at the coordinates, safe or not, and starts the cooldown. It does nothing with none left, or while airborne.",
  needs: ["Grenades"],
  fields: { targetKey: blackboardKey("coordinates", "GrenadeAim") },
  start({ targetKey }, npc) {
    const { world, entity } = npc;
    const { fuse, launcher } = world.use(Grenades);
    const aim = npc.blackboard.point(targetKey);
    if (aim && canRelease(npc)) world.use(Missiles).release(entity, aim, fuse[entity], launcher[entity] === 1);
  },
});

const dropGrenade = defineOperator({
  name: "DropGrenadeOperator",
  summary:
    "Leaves a live grenade underfoot, and starts the cooldown. It does nothing with none left, or while airborne.",
  needs: ["Grenades"],
  fields: { fuse: z.number().min(0).max(86_400).default(3).describe("Seconds until it bursts.") },
  start({ fuse }, npc) {
    const { world, entity, transforms } = npc;
    if (canRelease(npc))
      world.use(Missiles).release(entity, { x: transforms.x[entity], y: transforms.y[entity] }, fuse, false);
  },
});

export const throwingTags: readonly TagDefinition[] = [canThrow, hasGrenade, aimGrenade, throwGrenade, dropGrenade];
