import type { Feature } from "@populace/content";
import { defineSystem } from "@populace/core";
import { ammoProviders } from "./ammunition/ammo-providers.js";
import { Ammunition } from "./ammunition/ammunition.js";
import { ammunitionTags, reloading, targetMeleeCon } from "./ammunition/arming.js";
import { amountCodec } from "./amount-codec.js";
import { appraisalFeature } from "./appraisal/feature.js";
import { attackTags } from "./combat/attacks.js";
import { behindSquadmate } from "./combat/behind-squadmate.js";
import { Bursts, burstOperator } from "./combat/bursts.js";
import { MeleeCombat, meleeOperator } from "./combat/melee.js";
import { Projectiles } from "./combat/projectiles.js";
import { gunOperator, RangedCombat, rangedOperator } from "./combat/ranged.js";
import { Guns, gunComponent, MeleeWeapons, meleeWeaponComponent } from "./combat/weapons.js";
import { doorsFeature } from "./doors/doors.js";
import { economyFeature } from "./economy/feature.js";
import { grenadesFeature } from "./grenades/feature.js";
import { medicineFeature } from "./health/medicine.js";
import { statusesFeature } from "./health/statuses.js";
import { cleaningFeature } from "./interaction/cleaning.js";
import { Interactions, interactionFeature } from "./interaction/interaction.js";
import { rappellingFeature } from "./interaction/rappelling.js";
import { Resolution } from "./interaction/resolution.js";
import { restraintsFeature } from "./interaction/restraints.js";
import { speechFeature } from "./interaction/speech.js";
import { handsFeature } from "./items/handling.js";
import { inventoryFeature } from "./items/inventory.js";
import { dropCommand, giveCommand } from "./items/item-commands.js";
import { itemUseFeature } from "./items/item-use.js";
import { Carried, Items, itemComponent, targetAccessibleCon } from "./items/items.js";
import { Litter, litterComponent } from "./items/litter.js";
import { foodFeature } from "./needs/food.js";
import { hungerFeature } from "./needs/hunger.js";
import { satiationFeature } from "./needs/satiation.js";
import { controlFeature } from "./players/control-commands.js";

const combatFeature: Feature = {
  name: "combat",
  stores: [MeleeWeapons, Guns, MeleeCombat, RangedCombat, Bursts, Projectiles, Resolution],
  components: [meleeWeaponComponent, gunComponent],
  tags: [meleeOperator, gunOperator, rangedOperator, burstOperator, targetMeleeCon, behindSquadmate, ...attackTags],
  systems: [
    defineSystem({
      name: "melee",
      phase: "rules",
      writes: { meleeCombat: MeleeCombat },
      update: ({ meleeCombat }) => meleeCombat.run(),
    }),
    defineSystem({
      name: "ranged",
      phase: "rules",
      writes: { rangedCombat: RangedCombat },
      update: ({ rangedCombat }) => rangedCombat.run(),
    }),
    defineSystem({ name: "bursts", phase: "rules", writes: { bursts: Bursts }, update: ({ bursts }) => bursts.run() }),
    defineSystem({
      name: "intents",
      phase: "rules",
      writes: { resolution: Resolution },
      update: ({ resolution }) => resolution.run(),
    }),
    defineSystem({
      name: "projectiles",
      phase: "rules",
      writes: { projectiles: Projectiles },
      update: ({ projectiles }) => projectiles.run(),
    }),
  ],
};

const itemsFeature: Feature = {
  name: "items",
  stores: [Items, Carried, Litter],
  components: [itemComponent, litterComponent],
  tags: [targetAccessibleCon],
  systems: [
    defineSystem({
      name: "carry",
      phase: "rules",
      writes: { carried: Carried },
      update: ({ carried }) => carried.run(),
    }),
    defineSystem({ name: "litter", phase: "rules", writes: { litter: Litter }, update: ({ litter }) => litter.run() }),
  ],
  commands: [giveCommand, dropCommand],
  inspect(world, entity) {
    const carrier = world.use(Carried).carrierOf(entity);
    return carrier ? { carriedBy: world.serial[carrier] } : undefined;
  },
};

const ammunitionFeature: Feature = {
  name: "ammunition",
  stores: [Ammunition],
  components: ammoProviders,
  tags: ammunitionTags,
  migrationCodecs: [
    amountCodec(
      "rounds",
      Ammunition,
      (store, item) => store.level(item),
      (store, item, rounds) => store.install(item, store.capacity[item], rounds, store.rate[item]),
    ),
  ],
  setUp: (world) => world.use(Interactions).offer(reloading),
  inspect(world, entity) {
    const ammunition = world.use(Ammunition);
    if (!ammunition.has[entity]) return undefined;
    return { ammunition: { rounds: ammunition.rounds(entity), capacity: ammunition.capacity[entity] } };
  },
};

/**
 * Items come after combat, so that the fallen drop what they hold in the tick that they fall. Hands come before the
 * other uses, so that picking a thing up is what is tried last.
 */
export const gameplayFeatures: readonly Feature[] = [
  interactionFeature,
  combatFeature,
  grenadesFeature,
  rappellingFeature,
  doorsFeature,
  itemsFeature,
  handsFeature,
  itemUseFeature,
  inventoryFeature,
  ammunitionFeature,
  economyFeature,
  appraisalFeature,
  hungerFeature,
  satiationFeature,
  foodFeature,
  cleaningFeature,
  medicineFeature,
  speechFeature,
  restraintsFeature,
  statusesFeature,
  controlFeature,
];
