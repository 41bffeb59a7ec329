export type { Obstacle } from "../utility/scoring.js";
export type { Claim } from "../vocabulary.js";
export { alwaysPlans, Conditions } from "./claims.js";
export { KeyReview } from "./key-review.js";
export { reviewNeeds, usesWithin } from "./needs.js";
export { obstacleAmong, reviewObstacles } from "./obstacles.js";
export { ownPrototypes, reviewHeld, reviewKeysRead } from "./own-prototypes.js";
export { checkSettingsKind } from "./settings.js";
