/**
 * YAML and maps in; validated data or located diagnostics out. Features hand in their schemas, written in zod and the
 * field builders here, so this package knows none of them. Files are handed in too, so it runs in a browser as well.
 */
export {
  type BlackboardEntry,
  blackboardKey,
  blackboardValues,
  type Literal,
  literal,
  outputKey,
} from "./blackboard-fields.js";
export { classify } from "./classify.js";
export { type ClusterDefinition, type ClusterWorld, readCluster } from "./cluster-file.js";
export { type Content, type ContentInput, type ContentSources, loadContent, loadContentInSteps } from "./content.js";
export { ContentError, formatDiagnostic } from "./diagnostic-format.js";
export { type Diagnostic, Diagnostics, type Finding, type Location } from "./diagnostics.js";
export type { EntityPrototype } from "./entities.js";
export {
  type Account,
  type ComponentDefinition,
  type CoveragePoint,
  defineComponent,
  type Feature,
  type Prototype,
  type PrototypeKind,
} from "./feature.js";
export { angle, flags, type LocatedName, located, locatedName } from "./fields.js";
export { collectInSteps, collectPrototypeFiles, type Files, memoryFiles } from "./files.js";
export { type Heading, headingsOf } from "./headings.js";
export { type Key, type KeyKind, KeyTable } from "./key-table.js";
export { LIMITS } from "./limits.js";
export { defineLuggage, type Luggage } from "./luggage.js";
export * from "./map-file.js";
export { type PathScenario, readScenarios } from "./moving-ai.js";
export { nearMiss, nearMissOfOwnName } from "./near-miss.js";
export { parsedText, type TextContext, TextError, taggedOr } from "./parsed-text.js";
export { type Reference, reference, weakReference } from "./references.js";
export { plainText, rewrite } from "./rewriting.js";
export * from "./schema-export/index.js";
export type { SourceFile } from "./source-text.js";
export { finish, type Steps } from "./steps.js";
export { type KeyUse, type TagDefinition, type Tagged, tagged, type Variants, variants } from "./tags.js";
export { type GridDefinition, type LegendEntry, TILE_CHARACTERS } from "./tile-grid.js";
export { sameBytes } from "./tree-cache.js";
export { typoHint } from "./wording.js";
export * from "./world-expect.js";
export { type PortalDefinition, readWorld, type ScriptLine, type WorldDefinition } from "./world-file.js";
export type { SpawnDefinition } from "./world-spawns.js";
