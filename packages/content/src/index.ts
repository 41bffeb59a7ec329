/**
 * YAML in; validated data or located diagnostics out. Features hand in their schemas, written in zod and the
 * field builders here, so this package knows none of them. Files are handed in too, so it runs in a browser as well.
 */

export { classify } from "./classify.js";
export { countWhile, getOrInsert } from "./collections.js";
export { columnComponent, inspecting } from "./definitions/column-component.js";
export { type Caller, type CommandDefinition, defineCommand } from "./definitions/define-command.js";
export { field } from "./definitions/field.js";
export { ContentError, formatDiagnostic } from "./diagnostics/diagnostic-format.js";
export { type Diagnostic, Diagnostics, type Finding } from "./diagnostics/diagnostics.js";
export { catchFault, Fault, tooDeep } from "./diagnostics/fault.js";
export {
  compareText,
  type Location,
  locate,
  place,
  type SourceText,
  type Span,
  startOfFile,
  type TextSpan,
  textIn,
  type Where,
} from "./diagnostics/locations.js";
export { nearMiss, nearMissOfOwnName } from "./diagnostics/near-miss.js";
export { alternatives, choiceHint, quote, typoHint } from "./diagnostics/wording.js";
export type { Account, CoveragePoint, Feature } from "./feature.js";
export {
  collectInSteps,
  collectPrototypeFiles,
  entriesIn,
  type Files,
  memoryFiles,
  readNamedFile,
} from "./files/files.js";
export { rewrite } from "./files/rewriting.js";
export { decode, plainText, type SourceFile, sameBytes } from "./files/source-text.js";
export { LIMITS } from "./limits.js";
export { defineMigrationCodec, type MigrationCodec } from "./migration-codec.js";
export { type ComponentDefinition, defineComponent, type EntityPrototype } from "./prototypes/component.js";
export type { Content, ContentSources, Prototype, PrototypeKind } from "./prototypes/content.js";
export { type Heading, headingsOf } from "./prototypes/headings.js";
export { loadContent, loadContentInSteps } from "./prototypes/load-content.js";
export { rewriteComponent } from "./prototypes/rewrite-component.js";
export {
  type BlackboardEntry,
  blackboardKey,
  blackboardValues,
  kindReadBy,
  type Literal,
  literal,
  outputKey,
} from "./schema/blackboard-fields.js";
export type * from "./schema/descriptions.js";
export { angle, flags, type LocatedName, located, locatedName } from "./schema/fields.js";
export { coreOf, definitionOf, ruleOf } from "./schema/introspection.js";
export { type Key, type KeyKind, KeyTable, kindOfKey, slotOf, withKind } from "./schema/key-table.js";
export { parsedText, type TextContext, TextError, taggedOr } from "./schema/parsed-text.js";
export { INVALID, scratchReading } from "./schema/reading.js";
export { type Reference, reference, weakReference } from "./schema/references.js";
export { read } from "./schema/schema-reader.js";
export type { TagDefinition } from "./schema/tag-definition.js";
export { type KeyUse, type Tagged, type TagSource, tagged, tagSource, variants } from "./schema/tags.js";
export { describeVocabulary, describeWorld, tagNames } from "./schema-export/describe-vocabulary.js";
export { prototypesSchema, worldSchema } from "./schema-export/json-schema.js";
export { finish, type Steps } from "./steps.js";
export { type ClusterDefinition, type ClusterWorld, readCluster } from "./world/cluster-file.js";
export type * from "./world/map-contents.js";
export * from "./world/tile-grid.js";
export * from "./world/world-expect.js";
export type { FieldTest, Wanted } from "./world/world-expect-values.js";
export { readWorldFile, type ScriptLine, type WorldDefinition } from "./world/world-file.js";
export { bareMap, ignoreWalls } from "./world/world-grids.js";
export { LINK_SETTINGS } from "./world/world-links.js";
export {
  DEFAULT_BODY,
  type FoundLink,
  isFoundOn,
  type LinkReach,
  MESH,
  type MeshBody,
  type MeshContents,
  type MeshDefinition,
  type MeshRequest,
} from "./world/world-meshes.js";
export { REGION, type RegionSettings } from "./world/world-regions.js";
export { SPAWN, type SpawnDefinition } from "./world/world-spawns.js";
export { booleanOf, numberIn, numberOf, scalarAt } from "./yaml/node.js";
export { preparse, preparsed } from "./yaml/preparsed.js";
