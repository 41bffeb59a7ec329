import { z } from "zod";
import type { Bounds, FieldDescription, ValueDescription } from "../schema/descriptions.js";
import {
  choicesOf,
  coreOf,
  definitionOf,
  isLoose,
  isRequired,
  ruleOf,
  type Schema,
  unwrapUntil,
} from "../schema/introspection.js";

const ANY: ValueDescription = { type: "any" };

/** `within` holds the enclosing schemas. A recursive schema is described as "any" where it recurs. */
export function describeFields(shape: z.ZodRawShape, within: readonly Schema[] = []): FieldDescription[] {
  return Object.entries(shape).map(([name, schema]) => {
    const [fallback, text] = [writtenDefault(schema), descriptionOf(schema)];
    return {
      name,
      value: describeValue(schema, within),
      required: isRequired(schema),
      ...(fallback !== undefined && { default: fallback }),
      ...(text !== undefined && { text }),
    };
  });
}

/** What `.describe()` gave the schema, or one that it wraps. */
export function descriptionOf(schema: Schema): string | undefined {
  const own = (layer: Schema) => z.globalRegistry.get(layer)?.description;
  return own(unwrapUntil(schema, own));
}

function writtenDefault(schema: Schema): unknown {
  const layer = unwrapUntil(schema, (each) => "defaultValue" in definitionOf(each));
  const definition = definitionOf(layer);
  return "defaultValue" in definition ? definition.defaultValue : ruleOf(layer)?.writtenDefault;
}

function describeValue(schema: Schema, outer: readonly Schema[]): ValueDescription {
  const core = coreOf(schema);
  if (outer.includes(core)) return ANY;
  const within = [...outer, core];
  const part = (inner: Schema): ValueDescription => describeValue(inner, within);
  const mapping = (shape: z.ZodRawShape, open = false): ValueDescription => {
    return { type: "mapping", fields: describeFields(shape, within), open };
  };
  const rule = ruleOf(core);
  if (rule?.describe) return rule.describe(part);
  if (rule?.shape) return mapping(rule.shape);
  if (rule?.entry) return { type: "list", of: mapping(rule.entry) };
  const definition = definitionOf(core);
  switch (definition.type) {
    case "number":
      return describeNumber(core);
    case "string":
      return { type: "text" };
    case "boolean":
      return { type: "boolean" };
    case "enum":
    case "literal":
      return { type: "choice", choices: choicesOf(core) as string[] };
    case "array":
      return { type: "list", of: part(definition.element) };
    case "tuple":
      return {
        type: "tuple",
        items: definition.items.map(part),
        required: definition.items.findLastIndex(isRequired) + 1,
      };
    case "object":
      return mapping(definition.shape, isLoose(definition));
    case "record":
      return { type: "table", of: part(definition.valueType) };
    case "union":
      return { type: "variants", options: definition.options.map((option) => ({ value: part(option) })) };
    default:
      return ANY;
  }
}

function describeNumber(schema: Schema): ValueDescription {
  const { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum } = z.toJSONSchema(schema);
  const given = Object.entries({ minimum, maximum, exclusiveMinimum, exclusiveMaximum });
  // zod bounds every whole number by the largest safe one, which says nothing to an author.
  const stated = given.filter(([, bound]) => typeof bound === "number" && Math.abs(bound) < Number.MAX_SAFE_INTEGER);
  return { type: "number", whole: type === "integer", bounds: Object.fromEntries(stated) as Bounds };
}
