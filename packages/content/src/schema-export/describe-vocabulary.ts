import type { Feature } from "../feature.js";
import { definitionsOf } from "../prototypes/definitions.js";
import type { FieldDescription, ValueDescription, Vocabulary } from "../schema/descriptions.js";
import { shapeOf } from "../schema/introspection.js";
import { WORLD } from "../world/world-file.js";
import { describeFields, descriptionOf } from "./describe-fields.js";

export function describeVocabulary(features: readonly Feature[]): Vocabulary {
  const { kinds, tags, components } = definitionsOf(features);
  return {
    kinds: kinds.map(({ type, aliases = [], schema }) => ({
      name: type,
      aliases,
      text: descriptionOf(schema) ?? "",
      fields: describeFields(shapeOf(schema) ?? {}),
    })),
    tags: tags.map((tag) => ({
      family: tag.family,
      name: tag.name,
      text: tag.summary,
      fields: describeFields(tag.fields),
      legacyFields: describeFields(tag.legacyFields ?? {}),
    })),
    events: features
      .flatMap(({ events = [] }) => events)
      .map(({ name, summary, fields }) => ({ name, text: summary, fields: Object.keys(fields) })),
    components: components.map(({ name, aliases = [], implies = [], ...rest }) => ({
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

/** Every name that may follow `!type:`, sorted. */
export function tagNames({ kinds, tags, components }: Vocabulary): string[] {
  const values = [...kinds, ...tags, ...components].flatMap(({ fields }) => fields.map(({ value }) => value));
  // Measures are written in formulas.
  const named = tags.flatMap(({ family, name }) => (family === "measure" ? [] : name));
  return [...new Set([...named, ...values.flatMap(tagsIn)])].sort();
}

/** The tags that variants and blackboard values take, anywhere within a part of a description. */
function tagsIn(part: unknown): string[] {
  if (typeof part !== "object" || part === null) return [];
  const value = part as ValueDescription;
  if (value.type === "literal") return [...value.tags];
  const own = value.type === "variants" ? value.options.flatMap(({ tag }) => tag ?? []) : [];
  return [...own, ...Object.values(part).flatMap(tagsIn)];
}
