import { z } from "zod";
import type { Bounds, FieldDescription, ValueDescription } from "../schema/descriptions.js";
import { choicesOf, coreOf, definitionOf, innerOf, isRequired, ruleOf, type Schema } from "../schema/schema-anatomy.js";

const ANY: ValueDescription = { type: "any" };

/** `within` holds the schemas that the walk is inside of: one that holds itself takes anything the second time. */
export function describeFields(shape: z.ZodRawShape, within: readonly Schema[] = []): FieldDescription[] {
  return Object.entries(shape).map(([name, schema]) => {
    const [fallback, text] = [writtenDefault(schema), textOf(schema)];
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
export function textOf(schema: Schema): string | undefined {
  const inner = innerOf(schema);
  return z.globalRegistry.get(schema)?.description ?? (inner && textOf(inner));
}

function writtenDefault(schema: Schema): unknown {
  const definition = definitionOf(schema);
  if (definition.type === "default" || definition.type === "prefault") return definition.defaultValue;
  const inner = innerOf(schema);
  return inner === undefined ? ruleOf(schema)?.writtenDefault : writtenDefault(inner);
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
      return mapping(definition.shape, !!definition.catchall && definitionOf(definition.catchall).type !== "never");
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
