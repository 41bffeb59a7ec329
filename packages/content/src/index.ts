/**
 * YAML and maps in; validated data or located diagnostics out. Features hand in their schemas, written in zod and the
 * field builders here, so this package knows none of them. Files are handed in too, so it runs in a browser as well.
 */

export { classify } from "./classify.js";
export { ContentError, formatDiagnostic } from "./diagnostics/diagnostic-format.js";
export { type Diagnostic, Diagnostics, type Finding, type Location } from "./diagnostics/diagnostics.js";
export { nearMiss, nearMissOfOwnName } from "./diagnostics/near-miss.js";
export { typoHint } from "./diagnostics/wording.js";
export type { Account, CoveragePoint, Feature } from "./feature.js";
export { collectInSteps, collectPrototypeFiles, type Files, memoryFiles } from "./files/files.js";
export { plainText, rewrite } from "./files/rewriting.js";
export type { SourceFile } from "./files/source-text.js";
export { LIMITS } from "./limits.js";
export type { MapContents, PortalDefinition } from "./maps/map-contents.js";
export * from "./maps/map-file.js";
export { type PathScenario, readScenarios } from "./maps/moving-ai.js";
export { type GridDefinition, type LegendEntry, TILE_CHARACTERS } from "./maps/tile-grid.js";
export { defineMigrationCodec, type MigrationCodec } from "./migration-codec.js";
export type { EntityPrototype } from "./prototypes/component.js";
export { type ComponentDefinition, defineComponent } from "./prototypes/component.js";
export type { Content, ContentSources, Prototype, PrototypeKind } from "./prototypes/content.js";
export { type Heading, headingsOf } from "./prototypes/headings.js";
export { type ContentInput, loadContent, loadContentInSteps } from "./prototypes/load-content.js";
export {
  type BlackboardEntry,
  blackboardKey,
  blackboardValues,
  type Literal,
  literal,
  outputKey,
} from "./schema/blackboard-fields.js";
export { angle, flags, type LocatedName, located, locatedName } from "./schema/fields.js";
export { type Key, type KeyKind, KeyTable } from "./schema/key-table.js";
export { parsedText, type TextContext, TextError, taggedOr } from "./schema/parsed-text.js";
export { type Reference, reference, weakReference } from "./schema/references.js";
export type { TagDefinition } from "./schema/tag-definition.js";
export { type KeyUse, type Tagged, tagged, type Variants, variants } from "./schema/tags.js";
export * from "./schema-export/index.js";
export { finish, type Steps } from "./steps.js";
export { type ClusterDefinition, type ClusterWorld, readCluster } from "./world/cluster-file.js";
export * from "./world/world-expect.js";
export { readWorld, type ScriptLine, type WorldDefinition } from "./world/world-file.js";
export type { SpawnDefinition } from "./world/world-spawns.js";
export { sameBytes } from "./yaml/tree-cache.js";
