import { didYouMean, suggest } from "@populace/core";
import type { z } from "zod";
import { Diagnostics } from "../diagnostics/diagnostics.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { choiceHint, quote } from "../diagnostics/wording.js";
import {
  booleanOf,
  type Field,
  isEmpty,
  nodeFor,
  numberOf,
  plainValue,
  scalarAt,
  shown,
  textOf,
  untagged,
  type YamlNode,
} from "../yaml/node.js";
import {
  choicesOf,
  definitionOf,
  expectation,
  hasDefault,
  innerOf,
  isLoose,
  isRequired,
  mappingOf,
  ruleOf,
  type Schema,
} from "./introspection.js";
import { INVALID, type Invalid, type Reading, refuse, reject, scratchReading } from "./reading.js";
import { runChecks, validate } from "./schema-checks.js";

export interface FieldOptions {
  /** Which unknown fields are ignored without a warning. */
  readonly ignore?: "none" | "allButTypos" | "all";
  /** Required fields may be missing: they are then invalid, but not reported. */
  readonly partial?: boolean;
}

const LOOSE: FieldOptions = { ignore: "allButTypos" };
const NO_FIELDS: ReadonlyMap<string, Field> = new Map();

/** Walks a schema beside a node, and reports every error in it. A field that is left out is read as an empty node. */
export const read = readValue as <S extends Schema>(
  schema: S,
  node: YamlNode,
  reading: Reading,
  label: string,
) => z.output<S> | Invalid;

/** Every field of the shape in order, each with its value or INVALID. INVALID itself if the node is not a mapping. */
export function readFields(
  shape: z.ZodRawShape,
  node: YamlNode,
  reading: Reading,
  label: string,
  { ignore = "none", partial = false }: FieldOptions = {},
): [name: string, value: unknown][] | Invalid {
  if (node.kind !== "mapping" && !isEmpty(node)) return refuse(node, reading, label, `expected ${mappingOf(shape)}`);
  const given = node.kind === "mapping" ? node.fields : NO_FIELDS;
  const unknown = new Map([...given].filter(([name]) => !Object.hasOwn(shape, name)));
  const absent = scalarAt(node, "", "plain");
  const names = Object.keys(shape);
  const values = names.map((name): [string, unknown] => {
    const field = given.get(name);
    if (field !== undefined || !isRequired(shape[name])) {
      return [name, readValue(shape[name], field?.value ?? absent, reading, `"${name}"`)];
    }
    if (partial) return [name, INVALID];
    const message = `${label} needs the field "${name}"`;
    const typo = [...unknown.values()].find(({ key }) => suggest(key.text, names)[0] === name)?.key;
    if (typo === undefined) return [name, reject(reading, node, message, `expected ${expectation(shape[name])}`)];
    reading.diagnostics.misspelt(typo, message, `did you mean "${name}" instead of ${quote(typo.text)}?`);
    unknown.delete(typo.text);
    return [name, INVALID];
  });
  for (const [name, { key }] of ignore === "all" ? NO_FIELDS : unknown) {
    const message = `unknown field ${quote(name)} in ${label}`;
    const meant = nearMiss(name, names);
    if (meant !== undefined) reading.diagnostics.typo(name, key, message, `did you mean "${meant}"?`);
    else if (ignore === "none") reading.diagnostics.warn(key, message, choiceHint(name, names) ?? "it takes no fields");
  }
  return values;
}

/** Objects of one shape get the same properties in the same order, which keeps the code that reads them monomorphic. */
export function readObject(
  shape: z.ZodRawShape,
  node: YamlNode,
  reading: Reading,
  label: string,
  options?: FieldOptions,
): Record<string, unknown> | Invalid {
  const fields = readFields(shape, node, reading, label, options);
  return fields === INVALID || fields.some(([, value]) => value === INVALID) ? INVALID : Object.fromEntries(fields);
}

/** The value of an enum or literal schema that the node names, in any letter case. */
export function chosen(schema: Schema, node: YamlNode): unknown {
  const choices = choicesOf(schema);
  const text = node.kind === "scalar" ? node.text.trim() : undefined;
  const exact = choices.find((choice) => String(choice) === text);
  return exact ?? choices.find((choice) => String(choice).toLowerCase() === text?.toLowerCase());
}

function readValue(schema: Schema, node: YamlNode, reading: Reading, label: string): unknown {
  const definition = definitionOf(schema);
  const inner = innerOf(schema);
  const checked = (value: unknown): unknown => runChecks(schema, value, node, reading, label);
  if (inner !== undefined && definitionOf(inner).type !== "transform") {
    if (isEmpty(node)) {
      if (definition.type === "default") return definition.defaultValue;
      if (definition.type === "prefault")
        return readValue(inner, nodeFor(definition.defaultValue, node), reading, label);
      if (definition.type === "optional" && !hasDefault(inner)) return undefined;
      if (definition.type === "nullable" && !hasDefault(inner)) return null;
    }
    const value = readValue(inner, node, reading, label);
    const piped = definition.type === "pipe" && value !== INVALID;
    return checked(piped ? validate(definition.out, value, node, reading, label) : value);
  }
  if (definition.type === "unknown") return checked(isEmpty(node) ? undefined : plainValue(node));
  if (definition.type === "union") return checked(readUnion(schema, node, reading, label));
  const rule = ruleOf(schema);
  if (node.tag !== undefined && !rule?.takesTag) {
    reading.diagnostics.warn(node.tag, `${label} takes no tag, so ${quote(node.tag.text)} is ignored`);
    return readValue(schema, untagged(node), reading, label);
  }
  if (rule === undefined) return readBare(schema, node, reading, label);
  return checked(rule.fallback && isEmpty(node) ? rule.fallback(reading) : rule.read(node, reading, label));
}

/** Plain zod, without wrappers, on a node without a tag. */
function readBare(schema: Schema, node: YamlNode, reading: Reading, label: string): unknown {
  const definition = definitionOf(schema);
  const mismatch = (): Invalid => refuse(node, reading, label, `expected ${expectation(schema)}`);
  const leaf = (value: unknown): unknown =>
    value === undefined ? mismatch() : validate(schema, value, node, reading, label);
  const checked = (value: unknown): unknown => runChecks(schema, value, node, reading, label);
  const readItems = (items: readonly YamlNode[]): unknown => {
    const values = items.map((item, at) => readValue(itemSchema(schema, at), item, reading, `an entry of ${label}`));
    return values.includes(INVALID) ? INVALID : checked(values);
  };
  switch (definition.type) {
    case "number":
      return leaf(numberOf(node));
    case "boolean":
      return leaf(booleanOf(node));
    case "string":
      return leaf(node.kind === "scalar" && !isEmpty(node) ? node.text : undefined);
    case "enum":
    case "literal": {
      const choice = chosen(schema, node);
      const hint = choice === undefined ? didYouMean(textOf(node) ?? "", choicesOf(schema).map(String)) : undefined;
      if (hint === undefined) return leaf(choice);
      reading.diagnostics.misspelt(node, `${label} cannot be ${shown(node)}`, hint);
      return INVALID;
    }
    case "array":
      return node.kind === "list" ? readItems(node.items) : mismatch();
    case "tuple": {
      const { items, rest } = definition;
      const length = node.kind === "list" ? node.items.length : -1;
      const fits = length > items.findLastIndex(isRequired) && (length <= items.length || rest !== null);
      return node.kind === "list" && fits ? readItems(node.items) : mismatch();
    }
    case "object":
      return checked(readObject(definition.shape, node, reading, label, isLoose(definition) ? LOOSE : {}));
    case "record": {
      if (node.kind !== "mapping") return mismatch();
      const entries = [...node.fields].map(([name, { key, value }]) => [
        readValue(definition.keyType, scalarAt(key, name, "quoted"), reading, `a name in ${label}`),
        readValue(definition.valueType, value, reading, quote(name)),
      ]);
      return entries.some((entry) => entry.includes(INVALID)) ? INVALID : checked(Object.fromEntries(entries));
    }
    default:
      return validate(schema, plainValue(node), node, reading, label);
  }
}

/** The schema of an item of an array or a tuple. */
export function itemSchema(schema: Schema, index: number): Schema {
  const definition = definitionOf(schema) as z.core.$ZodArrayDef | z.core.$ZodTupleDef;
  return definition.type === "array" ? definition.element : (definition.items[index] ?? definition.rest);
}

/** Tries the options silently, and reads the first that fits. Any scalar fits text, so text wins only if it is quoted. */
function readUnion(schema: Schema, node: YamlNode, reading: Reading, label: string): unknown {
  const { options } = definitionOf(schema) as z.core.$ZodUnionDef;
  const trial = scratchReading(new Diagnostics(), reading.tags);
  const fitting = options.filter((option) => readValue(option, node, trial, label) !== INVALID);
  const quoted = node.kind === "scalar" && node.style !== "plain";
  const option = fitting.find((fit) => (definitionOf(fit).type === "string") === quoted) ?? fitting[0];
  if (option === undefined) return refuse(node, reading, label, `expected ${expectation(schema)}`);
  return readValue(option, node, reading, label);
}

/**
 * Whether a stored file uses the name of a tag or component that its release did not define yet. That release loaded
 * the file, so fields that do not fit today's definition show that the name meant something else.
 */
export function predatesDefinition(shape: z.ZodRawShape, node: YamlNode, reading: Reading): boolean {
  if (!node.source.storedBy) return false;
  const trial = { ...reading, ...scratchReading(new Diagnostics(() => true), reading.tags) };
  return readObject(shape, node, trial, "") === INVALID;
}
