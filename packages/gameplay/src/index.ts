/**
 * The default rules: health, combat, doors, items, hunger and the rest, with their operators. Each is a feature of its
 * own, which a host can replace. Lower packages only state intents; this package resolves them.
 */

export { type InFlight, inFlight } from "./combat/in-flight.js";
export { Guns, MeleeWeapons } from "./combat/weapons.js";
export { Doors } from "./doors/doors.js";
export { Economy } from "./economy/economy.js";
export { Purses, Vendors } from "./economy/money.js";
export { evasionFeature } from "./evasion/feature.js";
export * from "./events.js";
export * as gameplayEvents from "./events.js";
export { gameplayFeatures } from "./features.js";
export { Grenades } from "./grenades/grenades.js";
export { healthFeature } from "./health/feature.js";
export { groundImmunity } from "./health/ground-damage.js";
export { DamageRules, HealthRules } from "./health/health.js";
export { Interactions, type Use } from "./interaction/interaction.js";
export { Hands } from "./items/hands.js";
export { Carried, STOWED } from "./items/items.js";
export { Litter } from "./items/litter.js";
export { loadoutSize, Outfitter, whyNotPortable, worldIsFull } from "./items/outfitting.js";
export { Controlled } from "./players/control.js";
