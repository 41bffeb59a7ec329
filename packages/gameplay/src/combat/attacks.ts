import { defineOperator, definePrecondition } from "@populace/behavior";
import { blackboardKey, type TagDefinition } from "@populace/content";
import { atan2, DEGREE, Intent, Intents, length, wrapAngle } from "@populace/core";
import { Rays } from "@populace/navigation";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { expectedGun } from "../ammunition/arming.js";
import { MeleeCombat } from "./melee.js";
import { Projectiles } from "./projectiles.js";
import { Guns, MeleeWeapons } from "./weapons.js";

// Single shots and blows, for a brain that keeps time itself. Each does all its work as it starts.

const fire = defineOperator({
  name: "FireOperator",
  summary:
    "Fires one round at the coordinates, seen or not and whatever the gun's `fireRate`, with the gun in the active hand or else the NPC's own. It does nothing if that is empty.",
  needs: [["Gun", "Hands"]],
  fields: {
    targetKey: blackboardKey("coordinates", "LastKnownPosition"),
    leadKey: blackboardKey("entity", "Enemy").describe("If this entity stands at the coordinates, the shot leads it."),
    leadWithin: z.number().min(0).default(1).describe("Metres from the coordinates that count as standing there."),
  },
  start({ targetKey, leadKey, leadWithin }, { world, entity, blackboard, transforms }) {
    const guns = world.use(Guns);
    const gun = guns.wieldedBy(entity);
    const aim = blackboard.point(targetKey);
    if (!aim || !guns.has[gun] || !world.use(Ammunition).spendRound(gun)) return;
    const target = blackboard.entity(targetKey) || blackboard.entity(leadKey);
    const isThere = target && length(transforms.x[target] - aim.x, transforms.y[target] - aim.y) <= leadWithin;
    if (isThere) world.use(Intents).state(Intent.Shoot, entity, target);
    else world.use(Projectiles).fireAt(entity, aim.x, aim.y, target);
  },
});

const reload = defineOperator({
  name: "ReloadOperator",
  summary: "Fills the gun in the active hand, or else the NPC's own, at once and from a reserve that never runs out.",
  needs: [["Gun", "Hands"]],
  fields: {},
  start(_, { world, entity }) {
    const guns = world.use(Guns);
    const ammunition = world.use(Ammunition);
    const gun = guns.wieldedBy(entity);
    if (!guns.has[gun] || !ammunition.has[gun]) return;
    const amount = ammunition.room(gun);
    ammunition.install(gun, ammunition.capacity[gun], ammunition.capacity[gun], ammunition.rate[gun]);
    world.events.emit("loadedGun", entity, { target: null, amount });
  },
});

const strike = defineOperator({
  name: "StrikeOperator",
  summary:
    "Strikes one blow, whatever the weapon's `attackRate`, with the `MeleeWeapon` in the active hand or else the NPC's own. It misses unless the target is in reach and within `arc`.",
  needs: [["MeleeWeapon", "Hands"]],
  fields: {
    targetKey: blackboardKey("entity", "Enemy"),
    arc: z.number().min(0).max(180).default(45).describe("Degrees to each side of straight ahead."),
  },
  start({ targetKey, arc }, { world, entity, blackboard, transforms: { x, y, facing } }) {
    const weapons = world.use(MeleeWeapons);
    const weapon = weapons.wieldedBy(entity);
    const target = blackboard.entity(targetKey);
    if (!target || !weapons.has[weapon]) return;
    const offset = wrapAngle(atan2(y[target] - y[entity], x[target] - x[entity]) - facing[entity]);
    if (Math.abs(offset) <= arc * DEGREE + 1e-9 && world.use(MeleeCombat).canStrike(entity, weapon, target))
      world.use(Intents).state(Intent.Strike, entity, target);
    else world.events.emit("missed", entity, { target: world.serial[target] });
  },
});

export const attackTags: readonly TagDefinition[] = [
  fire,
  reload,
  strike,
  definePrecondition({
    name: "CanStrikePrecondition",
    summary:
      "A blow would land: the entity is in reach of the NPC's `MeleeWeapon`, nothing is between, and both are on the ground. With no such weapon, any distance will do.",
    fields: { targetKey: blackboardKey("entity", "Enemy") },
    test({ targetKey }, { world, entity, blackboard }) {
      const weapons = world.use(MeleeWeapons);
      const combat = world.use(MeleeCombat);
      const weapon = weapons.wieldedBy(entity);
      const target = blackboard.entity(targetKey);
      if (!target) return false;
      return weapons.has[weapon] ? combat.canStrike(entity, weapon, target) : combat.hasOpening(entity, target);
    },
  }),
  definePrecondition({
    name: "GunEmptyPrecondition",
    summary: "The NPC has a gun, in its active hand or else its own, with no round in it.",
    detects: ["Gun"],
    fields: {},
    test(_, npc) {
      const ammunition = npc.world.use(Ammunition);
      const gun = expectedGun(npc);
      if (!gun) npc.dryRun?.remark("it has no gun");
      return ammunition.has[gun] === 1 && ammunition.rounds(gun) === 0;
    },
  }),
  definePrecondition({
    name: "ClearShotPrecondition",
    summary:
      "No wall or fixture would stop a shot from where the NPC stands to the coordinates or the entity. Creatures do not count.",
    fields: { targetKey: blackboardKey("coordinates", "Enemy") },
    test({ targetKey }, { world, entity, blackboard, transforms: { x, y }, dryRun }) {
      const rays = world.use(Rays);
      const aim = blackboard.point(targetKey);
      if (!aim) return false;
      if (rays.trace(x[entity], y[entity], aim.x, aim.y, blackboard.entity(targetKey), entity) > 1) return true;
      dryRun?.remark(`${rays.struck ? world.label(rays.struck) : "a wall"} is in the way`);
      return false;
    },
  }),
];
