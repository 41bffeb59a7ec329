import type { Feature } from "@populace/content";
import { ammoProviders } from "./ammo-providers.js";
import { Ammunition } from "./ammunition.js";
import { appraisalFeature } from "./appraisal/feature.js";
import { ammunitionTags, reloading, targetMeleeCon } from "./arming.js";
import { attackTags } from "./attacks.js";
import { behindSquadmate } from "./behind-squadmate.js";
import { Bursts, burstOperator } from "./bursts.js";
import { cleaningFeature } from "./cleaning.js";
import { controlFeature } from "./control-commands.js";
import { doorsFeature } from "./doors.js";
import { economyFeature } from "./economy/feature.js";
import { foodFeature } from "./food.js";
import { grenadesFeature } from "./grenades/feature.js";
import { handsFeature } from "./handling.js";
import { hungerFeature } from "./hunger.js";
import { Interactions, interactionFeature } from "./interaction.js";
import { inventoryFeature } from "./inventory.js";
import { dropCommand, giveCommand } from "./item-commands.js";
import { itemUseFeature } from "./item-use.js";
import { Carried, Items, itemComponent, targetAccessibleCon } from "./items.js";
import { Litter, litterComponent } from "./litter.js";
import { amountLuggage } from "./luggage.js";
import { medicineFeature } from "./medicine.js";
import { MeleeCombat, meleeOperator } from "./melee.js";
import { Projectiles } from "./projectiles.js";
import { gunOperator, RangedCombat, rangedOperator } from "./ranged.js";
import { rappellingFeature } from "./rappelling.js";
import { Resolution } from "./resolution.js";
import { restraintsFeature } from "./restraints.js";
import { satiationFeature } from "./satiation.js";
import { speechFeature } from "./speech.js";
import { statusesFeature } from "./statuses.js";
import { Guns, gunComponent, MeleeWeapons, meleeWeaponComponent } from "./weapons.js";

const combatFeature: Feature = {
  name: "combat",
  stores: [MeleeWeapons, Guns, MeleeCombat, RangedCombat, Bursts, Projectiles, Resolution],
  components: [meleeWeaponComponent, gunComponent],
  tags: [meleeOperator, gunOperator, rangedOperator, burstOperator, targetMeleeCon, behindSquadmate, ...attackTags],
  systems: [
    { name: "melee", phase: "rules", run: (world) => world.use(MeleeCombat).run() },
    { name: "ranged", phase: "rules", run: (world) => world.use(RangedCombat).run() },
    { name: "bursts", phase: "rules", run: (world) => world.use(Bursts).run() },
    { name: "intents", phase: "rules", run: (world) => world.use(Resolution).run() },
    { name: "projectiles", phase: "rules", run: (world) => world.use(Projectiles).run() },
  ],
};

const itemsFeature: Feature = {
  name: "items",
  stores: [Items, Carried, Litter],
  components: [itemComponent, litterComponent],
  tags: [targetAccessibleCon],
  systems: [
    { name: "carry", phase: "rules", run: (world) => world.use(Carried).run() },
    { name: "litter", phase: "rules", run: (world) => world.use(Litter).run() },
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
  luggage: [
    amountLuggage(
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
