export { Beliefs } from "./beliefs.js";
export { Claims } from "./claims.js";
export { Exposure } from "./exposure.js";
export type { Appraiser, Fact, FactKind } from "./facts.js";
export { knowledgeFeature } from "./feature.js";
export { Reports } from "./reports.js";
export { Routes } from "./routes.js";
export { Scouting } from "./scouting.js";
export { TeamMembers, Teams } from "./teams.js";
