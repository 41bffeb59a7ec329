/** What NPCs do together and with the ground: squads, cover, and the knowledge that a team shares. */
export { coverFeature } from "./cover/feature.js";
export * from "./events.js";
export * as tacticsEvents from "./events.js";
export * from "./knowledge/index.js";
export { squadsFeature } from "./squads/feature.js";
export { Squads } from "./squads/squads.js";
