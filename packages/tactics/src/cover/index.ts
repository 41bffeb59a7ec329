export { coverFeature } from "./feature.js";
export { type SpotJudge, SpotSearch } from "./spot-search.js";
