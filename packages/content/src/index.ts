/**
 * YAML in; validated data or located diagnostics out. Features hand in their schemas, written in zod and the
 * field builders here, so this package knows none of them. Files are handed in too, so it runs in a browser as well.
 */

export { classify } from "./classify.js";
export { ContentError, formatDiagnostic } from "./diagnostics/diagnostic-format.js";
export {
  compareText,
  type Diagnostic,
  Diagnostics,
  type Finding,
  type Location,
  place,
} from "./diagnostics/diagnostics.js";
export { nearMiss, nearMissOfOwnName } from "./diagnostics/near-miss.js";
export { alternatives, choiceHint, quote, typoHint } from "./diagnostics/wording.js";
export type { Account, CoveragePoint, Feature } from "./feature.js";
export { collectInSteps, collectPrototypeFiles, type Files, memoryFiles, readNamedFile } from "./files/files.js";
export { plainText, rewrite } from "./files/rewriting.js";
export { decode, type Line, type SourceFile, type SourceText, startOfFile } from "./files/source-text.js";
export { LIMITS } from "./limits.js";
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
export { INVALID } from "./schema/reading.js";
export { type Reference, reference, weakReference } from "./schema/references.js";
export { read } from "./schema/schema-reader.js";
export type { TagDefinition } from "./schema/tag-definition.js";
export { type KeyUse, type Tagged, tagged, type Variants, variants } from "./schema/tags.js";
export * from "./schema-export/index.js";
export { finish, type Steps } from "./steps.js";
export { type ClusterDefinition, type ClusterWorld, readCluster } from "./world/cluster-file.js";
export type * from "./world/map-contents.js";
export * from "./world/tile-grid.js";
export * from "./world/world-expect.js";
export { readWorldFile, type ScriptLine, type WorldDefinition } from "./world/world-file.js";
export { ignoreWalls } from "./world/world-grids.js";
export { SPAWN, type SpawnDefinition } from "./world/world-spawns.js";
export { booleanOf, locate, numberIn, numberOf, type Span, scalarAt } from "./yaml/node.js";
export { sameBytes } from "./yaml/tree-cache.js";
