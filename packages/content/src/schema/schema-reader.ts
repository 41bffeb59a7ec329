import { didYouMean, suggest } from "@populace/core";
import type { z } from "zod";
import { Diagnostics } from "../diagnostics/diagnostics.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { choiceHint, quote } from "../diagnostics/wording.js";
import {
  booleanOf,
  type Field,
  isEmpty,
  locate,
  nodeFor,
  numberOf,
  plainValue,
  scalarAt,
  shown,
  textOf,
  untagged,
  type YamlNode,
} from "../yaml/node.js";
import { KeyTable } from "./key-table.js";
import { INVALID, type Invalid, type Reading, refuse } from "./reading.js";
import {
  choicesOf,
  definitionOf,
  expectation,
  hasDefault,
  innerOf,
  isRequired,
  mappingOf,
  ruleOf,
  type Schema,
} from "./schema-anatomy.js";
import { judge, runChecks } from "./schema-checks.js";

export interface FieldOptions {
  /** Which unknown fields pass without a word. */
  readonly ignore?: "none" | "allButTypos" | "all";
  /** Required fields may be missing: they are invalid, but no error. */
  readonly partial?: boolean;
}

const NO_FIELDS: ReadonlyMap<string, Field> = new Map();

/** Walks a schema beside a node, reporting every fault in it. A field left out is read as an empty node. */
export function read<S extends Schema>(
  schema: S,
  node: YamlNode,
  reading: Reading,
  label: string,
): z.output<S> | Invalid {
  return readValue(schema, node, reading, label) as z.output<S> | Invalid;
}

/** Every field of the shape, in its order, each valid or not on its own. Invalid whole if the node is no mapping. */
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
    const misspelt = [...unknown.values()].find(({ key }) => suggest(key.text, names)[0] === name)?.key;
    if (misspelt === undefined)
      reading.diagnostics.error(locate(node), message, `expected ${expectation(shape[name])}`);
    else {
      reading.diagnostics.misspelt(
        locate(misspelt),
        message,
        `did you mean "${name}" instead of ${quote(misspelt.text)}?`,
      );
      unknown.delete(misspelt.text);
    }
    return [name, INVALID];
  });
  for (const [name, { key }] of ignore === "all" ? NO_FIELDS : unknown) {
    const message = `unknown field ${quote(name)} in ${label}`;
    const meant = nearMiss(name, names);
    if (meant !== undefined) reading.diagnostics.typo(name, locate(key), message, `did you mean "${meant}"?`);
    else if (ignore === "none")
      reading.diagnostics.warn(locate(key), message, choiceHint(name, names) ?? "it takes no fields");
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
    return checked(piped ? judge(definition.out, value, node, reading, label) : value);
  }
  if (definition.type === "unknown") return checked(isEmpty(node) ? undefined : plainValue(node));
  if (definition.type === "union") return checked(readUnion(schema, definition.options, node, reading, label));
  const rule = ruleOf(schema);
  if (node.tag !== undefined && !rule?.takesTag) {
    reading.diagnostics.warn(locate(node.tag), `${label} takes no tag, so ${quote(node.tag.text)} is ignored`);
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
    value === undefined ? mismatch() : judge(schema, value, node, reading, label);
  const checked = (value: unknown): unknown => runChecks(schema, value, node, reading, label);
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
      reading.diagnostics.misspelt(locate(node), `${label} cannot be ${shown(node)}`, hint);
      return INVALID;
    }
    case "array":
      return node.kind === "list"
        ? checked(readItems(() => definition.element, node.items, reading, label))
        : mismatch();
    case "tuple": {
      const { items, rest } = definition;
      const length = node.kind === "list" ? node.items.length : -1;
      const fits = length > items.findLastIndex(isRequired) && (length <= items.length || rest !== null);
      if (node.kind !== "list" || !fits) return mismatch();
      return checked(readItems((index) => items[index] ?? rest, node.items, reading, label));
    }
    case "object":
      return checked(
        readObject(definition.shape, node, reading, label, { ignore: isLoose(definition) ? "allButTypos" : "none" }),
      );
    case "record": {
      if (node.kind !== "mapping") return mismatch();
      const entries = [...node.fields].map(([name, { key, value }]) => [
        readValue(definition.keyType, scalarAt(key, name, "quoted"), reading, `a name in ${label}`),
        readValue(definition.valueType, value, reading, quote(name)),
      ]);
      return entries.some((entry) => entry.includes(INVALID)) ? INVALID : checked(Object.fromEntries(entries));
    }
    default:
      return judge(schema, plainValue(node), node, reading, label);
  }
}

function isLoose({ catchall }: z.core.$ZodObjectDef): boolean {
  return catchall !== undefined && definitionOf(catchall).type !== "never";
}

function readItems(
  schemaAt: (index: number) => Schema,
  items: readonly YamlNode[],
  reading: Reading,
  label: string,
): unknown[] | Invalid {
  const values = items.map((item, index) => readValue(schemaAt(index), item, reading, `an entry of ${label}`));
  return values.includes(INVALID) ? INVALID : values;
}

/** The first option that fits, tried where its complaints go unheard. Any scalar reads as text, so text comes last. */
function readUnion(
  schema: Schema,
  options: readonly Schema[],
  node: YamlNode,
  reading: Reading,
  label: string,
): unknown {
  const trial = { tags: reading.tags, diagnostics: new Diagnostics(), keys: new KeyTable(), links: [] };
  const fitting = options.filter((option) => readValue(option, node, trial, label) !== INVALID);
  const quoted = node.kind === "scalar" && node.style !== "plain";
  const option = fitting.find((fit) => (definitionOf(fit).type === "string") === quoted) ?? fitting[0];
  if (option === undefined) return refuse(node, reading, label, `expected ${expectation(schema)}`);
  return readValue(option, node, reading, label);
}
