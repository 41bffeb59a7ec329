/**
 * The default rules: health and death, melee and ranged combat, doors and speech, with their operators. Lower
 * packages only state intents; this is where something comes of them.
 */
export { gameplayFeature, healthFeature } from "./feature.js";
