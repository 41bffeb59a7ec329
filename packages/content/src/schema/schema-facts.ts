// What a reader asks of a schema for every value, worked out once. Zod's objects differ so much in layout that each
// look at one is slow.

import type { z } from "zod";
import { definitionOf, type FieldRule, hasDefault, innerOf, isRequired, ruleOf, type Schema } from "./introspection.js";

export interface SchemaFacts {
  readonly schema: Schema;
  readonly definition: ReturnType<typeof definitionOf>;
  readonly type: ReturnType<typeof definitionOf>["type"];
  /** For a wrapper that is read through: what it wraps. */
  readonly inner: Schema | undefined;
  /** For an optional or nullable schema: whether what it wraps gives a default. */
  readonly wrapsDefault: boolean;
  readonly rule: FieldRule | undefined;
  /** Whether it has `.min()`, `.refine()` or the like. */
  readonly hasChecks: boolean;
  /** Whether it is a format, such as `z.int()`. */
  readonly isFormat: boolean;
}

interface FieldFacts {
  readonly name: string;
  /** As messages name it. */
  readonly label: string;
  readonly facts: SchemaFacts;
  readonly isRequired: boolean;
}

export interface ShapeFacts {
  readonly fields: readonly FieldFacts[];
  /** Copy it to make a value. V8 turns an object into a slow dictionary if many properties are added to it by key. */
  readonly blank: Readonly<Record<string, undefined>>;
}

const bySchema = new WeakMap<Schema, SchemaFacts>();
const byShape = new WeakMap<z.ZodRawShape, ShapeFacts>();

export function factsOf(schema: Schema): SchemaFacts {
  const known = bySchema.get(schema);
  if (known) return known;
  const definition = definitionOf(schema);
  const { type } = definition;
  const inner = innerOf(schema);
  const facts = {
    schema,
    definition,
    type,
    inner: inner && definitionOf(inner).type !== "transform" ? inner : undefined,
    wrapsDefault: (type === "optional" || type === "nullable") && hasDefault(definition.innerType),
    rule: ruleOf(schema),
    hasChecks: (definition.checks?.length ?? 0) > 0,
    isFormat: "check" in definition,
  };
  bySchema.set(schema, facts);
  return facts;
}

export function factsOfShape(shape: z.ZodRawShape): ShapeFacts {
  const known = byShape.get(shape);
  if (known) return known;
  const fields = Object.keys(shape).map((name) => {
    const schema = shape[name];
    return { name, label: `"${name}"`, facts: factsOf(schema), isRequired: isRequired(schema) };
  });
  const facts = { fields, blank: Object.fromEntries(fields.map(({ name }) => [name, undefined])) };
  byShape.set(shape, facts);
  return facts;
}
