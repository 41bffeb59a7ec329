import { z } from "zod";
import { alternatives, quote } from "../diagnostics/wording.js";
import type { YamlNode } from "../yaml/node.js";
import type { ValueDescription } from "./descriptions.js";
import type { KeyKind } from "./key-table.js";
import type { Invalid, Reading } from "./reading.js";

export type Schema = z.core.$ZodType;

/** How one of our field builders reads a node. Plain zod cannot do this, since it sees neither tags nor locations. */
export interface FieldRule<T = unknown> {
  /** Completes "expected …". */
  readonly expected: string;
  /** Whether the rule reads its node's tag. On any other node, a tag gives a warning. */
  readonly takesTag?: boolean;
  /** Set where the value is a mapping of blackboard keys to values. */
  readonly isBlackboard?: boolean;
  readonly shape?: z.ZodRawShape;
  /** For a list whose entries are read later: the shape of each. */
  readonly entry?: z.ZodRawShape;
  /** Set where the value names a blackboard key: whether the tag that has the field reads or writes that key. */
  readonly keyRole?: "reads" | "writes";
  /** Goes with `keyRole`: what that key holds. */
  readonly keyKind?: KeyKind;
  /** What the field takes, for editors and the reference. The default comes from `shape` or `entry`, or is "any". */
  describe?(part: (schema: Schema) => ValueDescription): ValueDescription;
  /** What `fallback` gives, as an author would write it. */
  readonly writtenDefault?: unknown;
  read(node: YamlNode, reading: Reading, label: string): T | Invalid;
  /** The value of a field that was left out. Without this, the field is required. */
  fallback?(reading: Reading): T;
  /** A valid node as JSON, for where `plainValue` would guess its type wrongly. */
  written?(node: YamlNode, reading: Reading): unknown;
}

// Keyed by the schema's test function, which `.describe()` and `.refine()` carry over to the copies that they make.
const rules = new WeakMap<object, FieldRule>();

export function fieldSchema<T>(rule: FieldRule<T>): z.ZodType<T> {
  const accept = (): boolean => true;
  rules.set(accept, rule);
  return z.custom<T>(accept);
}

export function definitionOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  return (schema as z.core.$ZodTypes)._zod.def;
}

export function ruleOf(schema: Schema): FieldRule | undefined {
  const definition = definitionOf(schema);
  return definition.type === "custom" ? rules.get(definition.fn) : undefined;
}

/** The schema that a wrapper hands its input to. */
export function innerOf(schema: Schema): Schema | undefined {
  const definition = definitionOf(schema);
  if (definition.type === "lazy") return (schema as z.core.$ZodLazy)._zod.innerType;
  if (definition.type === "pipe") return definition.in;
  return "innerType" in definition ? definition.innerType : undefined;
}

/** The outermost schema that passes a test, of a schema and those that it wraps. Failing that, the innermost. */
export function unwrapUntil(schema: Schema, test: (layer: Schema) => unknown): Schema {
  const inner = test(schema) ? undefined : innerOf(schema);
  return inner === undefined ? schema : unwrapUntil(inner, test);
}

/** The schema without its wrappers, such as `.optional()` and `.transform()`. */
export function coreOf(schema: Schema): Schema {
  return unwrapUntil(schema, () => false);
}

export function shapeOf(schema: Schema): z.ZodRawShape | undefined {
  const core = coreOf(schema);
  const definition = definitionOf(core);
  return definition.type === "object" ? definition.shape : ruleOf(core)?.shape;
}

function givesDefault(layer: Schema): boolean {
  const { type } = definitionOf(layer);
  return type === "default" || type === "prefault" || ruleOf(layer)?.fallback !== undefined;
}

function mayBeAbsent(layer: Schema): boolean {
  const { type } = definitionOf(layer);
  return type === "optional" || type === "unknown" || givesDefault(layer);
}

export const hasDefault = (schema: Schema): boolean => givesDefault(unwrapUntil(schema, givesDefault));
export const isRequired = (schema: Schema): boolean => !mayBeAbsent(unwrapUntil(schema, mayBeAbsent));

/** Whether an object schema takes fields that it does not list. */
export function isLoose({ catchall }: z.core.$ZodObjectDef): boolean {
  return catchall !== undefined && definitionOf(catchall).type !== "never";
}

/** The values that an enum or literal schema allows. */
export function choicesOf(schema: Schema): unknown[] {
  return [...(schema._zod.values ?? [])];
}

/** Completes "expected …". */
export function expectation(schema: Schema): string {
  const core = coreOf(schema);
  const definition = definitionOf(core);
  switch (definition.type) {
    case "number":
      return "a number";
    case "string":
      return "text";
    case "boolean":
      return "true or false";
    case "enum":
    case "literal":
      return alternatives(choicesOf(core).map((choice) => quote(String(choice))));
    case "array":
      return 'a list, with "- " before each entry';
    case "tuple": {
      const [least, most] = [definition.items.findLastIndex(isRequired) + 1, definition.items.length];
      return `a list of ${least === most ? most : `${least} ${least + 1 === most ? "or" : "to"} ${most}`} values`;
    }
    case "object":
      return mappingOf(definition.shape);
    case "record":
      return "a mapping";
    case "union":
      return alternatives(definition.options.map(expectation));
    default:
      return ruleOf(core)?.expected ?? "a value";
  }
}

export function mappingOf(shape: z.ZodRawShape): string {
  const names = Object.keys(shape);
  return names.length > 0 ? `a mapping with fields such as ${alternatives(names.map(quote))}` : "no value";
}
