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
import { choicesOf, definitionOf, expectation, isLoose, isRequired, mappingOf, type Schema } from "./introspection.js";
import { INVALID, type Invalid, type Reading, refuse, reject, scratchReading } from "./reading.js";
import { runChecks, validate } from "./schema-checks.js";
import { factsOf, factsOfShape, type SchemaFacts } from "./schema-facts.js";

export interface FieldOptions {
  /** Which unknown fields are ignored without a warning. */
  readonly ignore?: "none" | "allButTypos" | "all";
  /** Required fields may be missing: they are then invalid, but not reported. */
  readonly partial?: boolean;
}

const STRICT: FieldOptions = {};
const LOOSE: FieldOptions = { ignore: "allButTypos" };
const NO_FIELDS: ReadonlyMap<string, Field> = new Map();

/** Walks a schema beside a node, and reports every error in it. A field that is left out is read as an empty node. */
export function read<S extends Schema>(
  schema: S,
  node: YamlNode,
  reading: Reading,
  label: string,
): z.output<S> | Invalid {
  return readValue(factsOf(schema), node, reading, label) as z.output<S> | Invalid;
}

/**
 * Every field of the shape in order, each with its value or INVALID. INVALID itself if the node is not a mapping.
 * Objects of one shape get the same properties in the same order, which keeps the code that reads them monomorphic.
 */
export function readFields(
  shape: z.ZodRawShape,
  node: YamlNode,
  reading: Reading,
  label: string,
  options: FieldOptions = STRICT,
): Record<string, unknown> | Invalid {
  if (node.kind !== "mapping" && !isEmpty(node)) return refuse(node, reading, label, `expected ${mappingOf(shape)}`);
  const given = node.kind === "mapping" ? node.fields : NO_FIELDS;
  const { fields, blank } = factsOfShape(shape);
  const absent = scalarAt(node, "", "plain");
  const values: Record<string, unknown> = { ...blank };
  let unknown: Map<string, Field> | undefined;
  let found = 0;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index];
    const value = given.get(field.name)?.value;
    if (value !== undefined) found++;
    if (value !== undefined || !field.isRequired) {
      values[field.name] = readValue(field.facts, value ?? absent, reading, field.label);
      continue;
    }
    values[field.name] = INVALID;
    unknown ??= unknownFields(shape, given);
    if (!options.partial) reportMissing(shape, field.name, unknown, node, reading, label);
  }
  if (found < given.size && options.ignore !== "all")
    reportUnknown(shape, unknown ?? unknownFields(shape, given), options, reading, label);
  return values;
}

function unknownFields(shape: z.ZodRawShape, given: ReadonlyMap<string, Field>): Map<string, Field> {
  return new Map([...given].filter(([name]) => !Object.hasOwn(shape, name)));
}

/** An unknown field that is a typo for the missing one is reported here, and taken out of `unknown`. */
function reportMissing(
  shape: z.ZodRawShape,
  name: string,
  unknown: Map<string, Field>,
  node: YamlNode,
  reading: Reading,
  label: string,
): void {
  const message = `${label} needs the field "${name}"`;
  const typo = [...unknown.values()].find(({ key }) => suggest(key.text, Object.keys(shape))[0] === name)?.key;
  if (typo === undefined) reject(reading, node, message, `expected ${expectation(shape[name])}`);
  else {
    reading.diagnostics.misspelt(typo, message, `did you mean "${name}" instead of ${quote(typo.text)}?`);
    unknown.delete(typo.text);
  }
}

function reportUnknown(
  shape: z.ZodRawShape,
  unknown: ReadonlyMap<string, Field>,
  { ignore = "none" }: FieldOptions,
  { diagnostics }: Reading,
  label: string,
): void {
  const names = Object.keys(shape);
  for (const [name, { key }] of unknown) {
    const message = `unknown field ${quote(name)} in ${label}`;
    const meant = nearMiss(name, names);
    if (meant !== undefined) diagnostics.typo(name, key, message, `did you mean "${meant}"?`);
    else if (ignore === "none") diagnostics.warn(key, message, choiceHint(name, names) ?? "it takes no fields");
  }
}

/** As `readFields`, but INVALID if any field is. */
export function readObject(
  shape: z.ZodRawShape,
  node: YamlNode,
  reading: Reading,
  label: string,
  options?: FieldOptions,
): Record<string, unknown> | Invalid {
  const fields = readFields(shape, node, reading, label, options);
  return fields === INVALID || Object.values(fields).includes(INVALID) ? INVALID : fields;
}

/** The value of an enum or literal schema that the node names, in any letter case. */
export function chosen(schema: Schema, node: YamlNode): unknown {
  const choices = choicesOf(schema);
  const text = node.kind === "scalar" ? node.text.trim() : undefined;
  const exact = choices.find((choice) => String(choice) === text);
  return exact ?? choices.find((choice) => String(choice).toLowerCase() === text?.toLowerCase());
}

function readValue(facts: SchemaFacts, node: YamlNode, reading: Reading, label: string): unknown {
  const { type, inner, rule } = facts;
  let value: unknown;
  if (inner !== undefined) {
    if (isEmpty(node)) {
      if (type === "default") return (facts.definition as z.core.$ZodDefaultDef).defaultValue;
      if (type === "prefault")
        return read(inner, nodeFor((facts.definition as z.core.$ZodPrefaultDef).defaultValue, node), reading, label);
      if (type === "optional" && !facts.wrapsDefault) return undefined;
      if (type === "nullable" && !facts.wrapsDefault) return null;
    }
    value = readValue(factsOf(inner), node, reading, label);
    if (type === "pipe" && value !== INVALID)
      value = validate((facts.definition as z.core.$ZodPipeDef).out, value, node, reading, label);
  } else if (type === "unknown") value = isEmpty(node) ? undefined : plainValue(node);
  else if (type === "union") value = readUnion(facts.schema, node, reading, label);
  else if (node.tag !== undefined && !rule?.takesTag) {
    reading.diagnostics.warn(node.tag, `${label} takes no tag, so ${quote(node.tag.text)} is ignored`);
    return readValue(facts, untagged(node), reading, label);
  } else if (rule !== undefined)
    value = rule.fallback && isEmpty(node) ? rule.fallback(reading) : rule.read(node, reading, label);
  else if (type === "object" || type === "array" || type === "tuple" || type === "record")
    value = readCollection(facts, node, reading, label);
  else return readLeaf(facts, node, reading, label);
  return facts.hasChecks ? runChecks(facts.schema, value, node, reading, label) : value;
}

function mismatch(schema: Schema, node: YamlNode, reading: Reading, label: string): Invalid {
  return refuse(node, reading, label, `expected ${expectation(schema)}`);
}

/** A plain zod schema without parts, on a node without a tag. */
function readLeaf(
  { schema, type, hasChecks, isFormat }: SchemaFacts,
  node: YamlNode,
  reading: Reading,
  label: string,
): unknown {
  let value: unknown;
  if (type === "number") value = numberOf(node);
  else if (type === "boolean") value = booleanOf(node);
  else if (type === "string") value = node.kind === "scalar" && !isEmpty(node) ? node.text : undefined;
  else if (type === "enum" || type === "literal") {
    value = chosen(schema, node);
    const hint = value === undefined ? didYouMean(textOf(node) ?? "", choicesOf(schema).map(String)) : undefined;
    if (hint !== undefined) {
      reading.diagnostics.misspelt(node, `${label} cannot be ${shown(node)}`, hint);
      return INVALID;
    }
  } else return validate(schema, plainValue(node), node, reading, label);
  if (value === undefined) return mismatch(schema, node, reading, label);
  return hasChecks || isFormat ? validate(schema, value, node, reading, label) : value;
}

/** An object, array, tuple or record, on a node without a tag. Its own checks are left to the caller. */
function readCollection({ schema, definition }: SchemaFacts, node: YamlNode, reading: Reading, label: string): unknown {
  if (definition.type === "object")
    return readObject(definition.shape, node, reading, label, isLoose(definition) ? LOOSE : STRICT);
  if (definition.type === "record") {
    if (node.kind !== "mapping") return mismatch(schema, node, reading, label);
    const entries = [...node.fields].map(([name, { key, value }]) => [
      read(definition.keyType, scalarAt(key, name, "quoted"), reading, `a name in ${label}`),
      read(definition.valueType, value, reading, quote(name)),
    ]);
    return entries.some((entry) => entry.includes(INVALID)) ? INVALID : Object.fromEntries(entries);
  }
  if (node.kind !== "list") return mismatch(schema, node, reading, label);
  if (definition.type === "tuple") {
    const { items, rest } = definition;
    const { length } = node.items;
    const fits = length > items.findLastIndex(isRequired) && (length <= items.length || rest !== null);
    if (!fits) return mismatch(schema, node, reading, label);
  }
  const itemLabel = `an entry of ${label}`;
  const values = node.items.map((item, at) => read(itemSchema(schema, at), item, reading, itemLabel));
  return values.includes(INVALID) ? INVALID : values;
}

/** The schema of an item of an array or a tuple. */
export function itemSchema(schema: Schema, index: number): Schema {
  const definition = factsOf(schema).definition as z.core.$ZodArrayDef | z.core.$ZodTupleDef;
  return definition.type === "array" ? definition.element : (definition.items[index] ?? definition.rest);
}

/** Tries the options silently, and reads the first that fits. Any scalar fits text, so text wins only if it is quoted. */
function readUnion(schema: Schema, node: YamlNode, reading: Reading, label: string): unknown {
  const { options } = definitionOf(schema) as z.core.$ZodUnionDef;
  const trial = scratchReading(new Diagnostics(), reading.tags);
  const fitting = options.filter((option) => read(option, node, trial, label) !== INVALID);
  const quoted = node.kind === "scalar" && node.style !== "plain";
  const option = fitting.find((fit) => (definitionOf(fit).type === "string") === quoted) ?? fitting[0];
  if (option === undefined) return refuse(node, reading, label, `expected ${expectation(schema)}`);
  return read(option, node, reading, label);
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
