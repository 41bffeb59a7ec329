import {
  describeVocabulary,
  type Feature,
  prototypesSchema,
  tagNames,
  type Vocabulary,
  worldSchema,
} from "@populace/content";
import { featuresWith } from "@populace/simulation";

/** Every kind of prototype, tag and component, with its fields, as plain JSON. `features` are a game's own. */
export function vocabulary(features: readonly Feature[] = []): Vocabulary {
  return describeVocabulary(featuresWith(features));
}

/** A JSON Schema, of draft 7, for an editor to complete and check prototype files or world files by. */
export function jsonSchema(kind: "prototypes" | "world", features: readonly Feature[] = []): object {
  return kind === "world" ? worldSchema() : prototypesSchema(vocabulary(features));
}

/** The `yaml.customTags` setting, without which yaml-language-server marks every `!type:` as an error. */
export function customTags(features: readonly Feature[] = []): string[] {
  // A tag with no fields after it is a scalar.
  return tagNames(vocabulary(features)).flatMap((name) => [`!type:${name} mapping`, `!type:${name} scalar`]);
}
