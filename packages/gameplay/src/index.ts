/**
 * The default rules: health, combat, doors, items, hunger and the rest, with their operators. Each is a feature of its
 * own, which a host can replace. Lower packages only state intents; this is where something comes of them.
 */

export { Doors, doorsAt } from "./doors/doors.js";
export { Economy } from "./economy/economy.js";
export { Purses } from "./economy/money.js";
export { Vendors } from "./economy/vendors.js";
export * from "./events.js";
export * as gameplayEvents from "./events.js";
export { gameplayFeatures } from "./features.js";
export { heal, healthFeature, setHealth, setMaxHealth, wound } from "./health/health.js";
export { Interactions, type Use } from "./interaction/interaction.js";
export { Hands } from "./items/hands.js";
export { Carried, STOWED } from "./items/items.js";
export { Litter } from "./items/litter.js";
export { loadoutSize, makeItem, markLoadout, whyNotPortable, worldIsFull } from "./items/outfitting.js";
export { Controlled } from "./players/control.js";
export { defused } from "./players/control-commands.js";
