import type { Feature } from "@populace/content";
import { ammunitionFeature, targetMeleeCon } from "./ammunition/arming.js";
import { appraisalFeature } from "./appraisal/appraiser.js";
import { attackTags } from "./combat/attacks.js";
import { behindSquadmate } from "./combat/behind-squadmate.js";
import { Bursts, burstOperator, burstsSystem } from "./combat/bursts.js";
import { Leading } from "./combat/leading.js";
import { MeleeCombat, meleeOperator, meleeSystem } from "./combat/melee.js";
import { Noises } from "./combat/noises.js";
import { Projectiles, projectilesSystem } from "./combat/projectiles.js";
import { gunOperator, RangedCombat, rangedOperator, rangedSystem } from "./combat/ranged.js";
import { Guns, gunComponent, MeleeWeapons, meleeWeaponComponent } from "./combat/weapons.js";
import { doorsFeature } from "./doors/doors.js";
import { economyFeature } from "./economy/feature.js";
import { grenadesFeature } from "./grenades/throwing.js";
import { groundDamageFeature } from "./health/ground-damage.js";
import { HealthRules } from "./health/health.js";
import { medicineFeature } from "./health/medicine.js";
import { recoveryFeature } from "./health/regeneration.js";
import { statusesFeature } from "./health/statuses.js";
import { cleaningFeature } from "./interaction/cleaning.js";
import { interactionFeature } from "./interaction/interaction.js";
import { rappellingFeature } from "./interaction/rappelling.js";
import { intentsSystem, WorkProgress } from "./interaction/resolution.js";
import { restraintsFeature } from "./interaction/restraints.js";
import { speechFeature } from "./interaction/speech.js";
import { itemsFeature } from "./items/feature.js";
import { handsFeature } from "./items/handling.js";
import { inventoryFeature } from "./items/inventory.js";
import { itemUseFeature } from "./items/item-use.js";
import { foodFeature } from "./needs/food.js";
import { hungerFeature } from "./needs/hunger.js";
import { satiationFeature } from "./needs/satiation.js";
import { controlFeature } from "./players/control-commands.js";

const combatFeature: Feature = {
  name: "combat",
  // `HealthRules` is made here and not with health, which comes before the stores that it needs.
  stores: [
    MeleeWeapons,
    Guns,
    MeleeCombat,
    RangedCombat,
    Bursts,
    Noises,
    HealthRules,
    Leading,
    Projectiles,
    WorkProgress,
  ],
  components: [meleeWeaponComponent, gunComponent],
  tags: [meleeOperator, gunOperator, rangedOperator, burstOperator, targetMeleeCon, behindSquadmate, ...attackTags],
  systems: [meleeSystem, rangedSystem, burstsSystem, intentsSystem, projectilesSystem],
};

/**
 * Items come after combat, so that the fallen drop what they hold in the tick that they fall. Hands come before the
 * other uses, so that picking a thing up is what is tried last.
 */
export const gameplayFeatures: readonly Feature[] = [
  interactionFeature,
  combatFeature,
  groundDamageFeature,
  grenadesFeature,
  rappellingFeature,
  doorsFeature,
  itemsFeature,
  handsFeature,
  itemUseFeature,
  inventoryFeature,
  ammunitionFeature,
  economyFeature,
  recoveryFeature,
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
