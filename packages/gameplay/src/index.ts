/**
 * The default rules: health, combat, doors, items, hunger and the rest, with their operators. Each is a feature of its
 * own, which a host can replace. Lower packages only state intents; this is where something comes of them.
 */
export { Controlled } from "./control.js";
export { defused } from "./control-commands.js";
export { Doors, doorsAt } from "./doors.js";
export { Economy } from "./economy/economy.js";
export { Purses } from "./economy/money.js";
export { Vendors } from "./economy/vendors.js";
export { gameplayFeatures } from "./features.js";
export { Hands } from "./hands.js";
export { healthFeature, setHealth, setMaxHealth, wound } from "./health.js";
export { HostHealth } from "./host-health.js";
export { Interactions, type Use } from "./interaction.js";
export { Carried, STOWED } from "./items.js";
export { Litter } from "./litter.js";
export { loadoutSize, makeItem, markLoadout, whyNotPortable, worldIsFull } from "./outfitting.js";
