export { defineGameComponent, type GameComponentDefinition } from "./define-component.js";
export { gameFeature } from "./feature.js";
export type { GameListener } from "./listeners.js";
export { Replicated, type ReplicatedValues } from "./replicated.js";
export {
  type DamageRuleDefinition,
  defineDamageRule,
  defineSightRule,
  type Hit,
  type SightRuleDefinition,
} from "./rules.js";
export { defineGameSystem, type GameSystemDefinition } from "./systems.js";
