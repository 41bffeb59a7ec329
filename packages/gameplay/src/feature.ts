import type { Feature } from "@populace/content";
import { Doors, doorCommand, doorComponent } from "./doors.js";
import { damageCommand, healthComponent, Retaliation, retaliationComponent } from "./health.js";
import { lackingTags } from "./lacking.js";
import { MeleeCombat, meleeOperator } from "./melee.js";
import { Projectiles } from "./projectiles.js";
import { gunAmmoPrecondition, gunOperator, RangedCombat, rangedOperator } from "./ranged.js";
import { Resolution } from "./resolution.js";
import { sayKeyOperator, speakOperator } from "./speech.js";
import { Guns, gunComponent, MeleeWeapons, meleeWeaponComponent } from "./weapons.js";

/** Apart from the rest, because a fixture must have its health before it is anchored. */
export const healthFeature: Feature = {
  name: "health",
  stores: [Retaliation],
  components: [healthComponent, retaliationComponent],
  commands: [damageCommand],
};

export const gameplayFeature: Feature = {
  name: "gameplay",
  stores: [Doors, MeleeWeapons, Guns, MeleeCombat, RangedCombat, Projectiles, Resolution],
  components: [doorComponent, meleeWeaponComponent, gunComponent],
  tags: [
    meleeOperator,
    gunOperator,
    rangedOperator,
    gunAmmoPrecondition,
    speakOperator,
    sayKeyOperator,
    ...lackingTags,
  ],
  systems: [
    { name: "melee", phase: "rules", run: (world) => world.use(MeleeCombat).run() },
    { name: "ranged", phase: "rules", run: (world) => world.use(RangedCombat).run() },
    { name: "intents", phase: "rules", run: (world) => world.use(Resolution).run() },
    { name: "projectiles", phase: "rules", run: (world) => world.use(Projectiles).run() },
    { name: "doors", phase: "rules", run: (world) => world.use(Doors).run() },
  ],
  commands: [doorCommand],
};
