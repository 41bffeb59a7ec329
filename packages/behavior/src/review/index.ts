export type { Claim } from "../vocabulary.js";
export { alwaysPlans, Conditions } from "./claims.js";
export { KeyReview } from "./key-review.js";
export { ownPrototypes, reviewKeysRead } from "./own-prototypes.js";
export { checkSettingsKind } from "./settings.js";
