import type { Feature } from "../feature.js";
import type { FieldDescription, ValueDescription, Vocabulary } from "../schema/descriptions.js";
import { shapeOf } from "../schema/schema-anatomy.js";
import { CLUSTER } from "../world/cluster-file.js";
import { WORLD } from "../world/world-file.js";
import { describeFields, textOf } from "./describe-fields.js";

/** As in loading, a later definition takes the place of an earlier one of its name. */
function lastOfEach<T>(definitions: readonly T[], nameOf: (definition: T) => string): T[] {
  return [...new Map(definitions.map((definition) => [nameOf(definition), definition])).values()];
}

export function describeVocabulary(features: readonly Feature[]): Vocabulary {
  const kinds = features.flatMap(({ kinds = [] }) => kinds);
  const tags = features.flatMap(({ tags = [] }) => tags);
  const components = features.flatMap(({ components = [] }) => components);
  return {
    kinds: lastOfEach(kinds, ({ type }) => type).map(({ type, aliases = [], schema }) => ({
      name: type,
      aliases,
      text: textOf(schema) ?? "",
      fields: describeFields(shapeOf(schema) ?? {}),
    })),
    tags: lastOfEach(tags, ({ family, name }) => `${family} ${name}`).map((tag) => ({
      family: tag.family,
      name: tag.name,
      text: tag.summary,
      fields: describeFields(tag.fields),
      legacyFields: describeFields(tag.legacyFields ?? {}),
    })),
    components: lastOfEach(components, ({ name }) => name).map(({ name, aliases = [], implies = [], ...rest }) => ({
      name,
      aliases,
      text: rest.summary,
      fields: describeFields(rest.fields),
      implies,
    })),
  };
}

export function describeWorld(): FieldDescription[] {
  return describeFields(WORLD);
}

export function describeCluster(): FieldDescription[] {
  return describeFields(CLUSTER);
}

/** Every name that may follow `!type:`, sorted. */
export function tagNames({ kinds, tags, components }: Vocabulary): string[] {
  const values = [...kinds, ...tags, ...components].flatMap(({ fields }) => fields.map(({ value }) => value));
  // Measures are written in formulas.
  const named = tags.flatMap(({ family, name }) => (family === "measure" ? [] : name));
  return [...new Set([...named, ...values.flatMap(tagsIn)])].sort();
}

function tagsIn(value: ValueDescription): readonly string[] {
  switch (value.type) {
    case "literal":
      return value.tags;
    case "list":
    case "table":
      return tagsIn(value.of);
    case "tuple":
      return value.items.flatMap(tagsIn);
    case "mapping":
      return value.fields.flatMap((field) => tagsIn(field.value));
    case "variants":
      return value.options.flatMap(({ tag, value: inner }) => [...(tag ? [tag] : []), ...tagsIn(inner)]);
    default:
      return [];
  }
}
