/** What NPCs do together and with the ground: squads, cover, and the knowledge that a team shares. */
export { CoverFinder, coverRules } from "./cover/cover.js";
export { coverFeature } from "./cover/feature.js";
export { SpotSearch } from "./cover/spot-search.js";
export { VantageFinder, vantageRules } from "./cover/vantage.js";
export * from "./events.js";
export * as tacticsEvents from "./events.js";
export * from "./knowledge/index.js";
export { squadsFeature } from "./squads/feature.js";
export { Squads } from "./squads/squads.js";
