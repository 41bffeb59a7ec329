import { type PointTuple, tupleOf } from "@populace/core";
import type { z } from "zod";
import { type Location, locate } from "../diagnostics/locations.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { choiceHint, quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";
import { booleanOf, isEmpty, numberOf, textOf, typeName, untagged, type YamlNode } from "../yaml/node.js";
import type { ValueDescription } from "./descriptions.js";
import { textField } from "./fields.js";
import { coreOf, fieldSchema, ruleOf, type Schema } from "./introspection.js";
import type { Key, KeyKind } from "./key-table.js";
import { withKind } from "./key-table.js";
import { INVALID, type Invalid, type Reading, refuse, reject } from "./reading.js";

export type Literal = number | boolean | string | PointTuple;

export interface BlackboardEntry {
  readonly key: Key;
  readonly value: Literal;
  readonly at: Location;
}

interface ValueType {
  readonly expected: string;
  parse(node: YamlNode): Literal | undefined;
}

const BOOLEAN: ValueType = { expected: "true or false", parse: booleanOf };
const NUMBER: ValueType = { expected: "a number", parse: numberOf };
const TEXT: ValueType = { expected: "text", parse: (node) => (node.kind === "scalar" ? node.text : undefined) };
const ANY: ValueType = {
  expected: "a number, true or false, text, [x, y] or [x, y, z]",
  parse(node) {
    if (node.kind === "scalar") return isEmpty(node) ? undefined : (numberOf(node) ?? booleanOf(node) ?? node.text);
    if (node.kind !== "list" || node.items.length < 2 || node.items.length > 3) return undefined;
    const numbers = node.items.map((item) => numberOf(item) ?? Number.NaN);
    const [x, y, z] = numbers;
    return numbers.every((each) => Math.abs(each) <= LIMITS.coordinate) ? tupleOf(x, y, z) : undefined;
  },
};

function whole(least: number, most: number): ValueType {
  return {
    expected: `a whole number from ${least} to ${most}`,
    parse(node) {
      const value = numberOf(node);
      return value !== undefined && Number.isInteger(value) && value >= least && value <= most ? value : undefined;
    },
  };
}

const TYPE_OF_TAG: ReadonlyMap<string, ValueType> = new Map([
  ["Bool", BOOLEAN],
  ["Boolean", BOOLEAN],
  ["Single", NUMBER],
  ["Double", NUMBER],
  ["String", TEXT],
  ["Byte", whole(0, 255)],
  ["SByte", whole(-128, 127)],
  ["Int16", whole(-(2 ** 15), 2 ** 15 - 1)],
  ["UInt16", whole(0, 2 ** 16 - 1)],
  ["Int32", whole(-(2 ** 31), 2 ** 31 - 1)],
  ["UInt32", whole(0, 2 ** 32 - 1)],
  ["Int64", whole(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)],
  ["UInt64", whole(0, Number.MAX_SAFE_INTEGER)],
]);
const TAG_NAMES = [...TYPE_OF_TAG.keys()];
const LITERAL: ValueDescription = { type: "literal", tags: TAG_NAMES };
const TYPE_OF_KIND: Partial<Record<KeyKind, ValueType>> = { number: NUMBER, boolean: BOOLEAN };

/** The name of a blackboard key that is read, given as its slot. Required unless it has a default name. */
export function blackboardKey(kind: KeyKind, defaultName?: string): z.ZodType<Key> {
  return keyField("reads", kind, defaultName);
}

/** Like `blackboardKey`, for a key that is given a value, and so need not have one already. */
export function outputKey(kind: KeyKind, defaultName?: string): z.ZodType<Key> {
  return keyField("writes", kind, defaultName);
}

export function keyField(
  keyRole: "reads" | "writes",
  kind: KeyKind,
  defaultName: string | undefined,
  carried: KeyKind = "any",
): z.ZodType<Key> {
  const slot = (name: string, { keys, isBuiltIn }: Reading): Key =>
    withKind(keys.slot(name, isBuiltIn ? "any" : kind), carried);
  const rule = {
    expected: "the name of a blackboard key",
    keyRole,
    keyKind: kind,
    describe: (): ValueDescription => ({ type: "key", holds: kind, role: keyRole }),
    writtenDefault: defaultName,
    fallback: defaultName === undefined ? undefined : (reading: Reading) => slot(defaultName, reading),
  };
  return textField(rule, ({ text }, reading) => slot(text, reading));
}

/** A scalar or a point. A number is one whether quoted or not; `!type:String` makes it text. */
export function literal(): z.ZodType<Literal> {
  const typeOf = (node: YamlNode): ValueType | undefined =>
    node.tag === undefined ? ANY : TYPE_OF_TAG.get(typeName(node.tag) ?? "");
  return fieldSchema<Literal>({
    expected: ANY.expected,
    takesTag: true,
    describe: () => LITERAL,
    written: (node) => typeOf(node)?.parse(node),
    read(node, reading, label) {
      const type = typeOf(node);
      if (type !== undefined) return readAs(type, node, reading, label);
      const name = typeName(node.tag) ?? node.tag?.text ?? "";
      return reject(reading, node.tag ?? node, `unknown value type ${quote(name)}`, choiceHint(name, TAG_NAMES));
    },
  });
}

/** A mapping of keys to their first values. A value of a class that we do not have is dropped, with a warning. */
export function blackboardValues(): z.ZodType<readonly BlackboardEntry[]> {
  const expected = "a mapping of blackboard keys to values";
  return fieldSchema<readonly BlackboardEntry[]>({
    expected,
    isBlackboard: true,
    describe: () => ({ type: "table", of: LITERAL }),
    fallback: () => [],
    read(node, reading, label) {
      if (node.kind !== "mapping") return refuse(node, reading, label, `expected ${expected}`);
      const entries: BlackboardEntry[] = [];
      let valid = true;
      for (const [name, field] of node.fields) {
        const value = readEntry(name, field.value, reading);
        if (typeof value === "object") reading.points?.push({ value, at: locate(field.value) });
        if (value === INVALID) valid = false;
        else if (value !== undefined) entries.push({ key: reading.keys.slot(name), value, at: locate(field.key) });
      }
      return valid ? entries : INVALID;
    },
  });
}

function readEntry(name: string, node: YamlNode, reading: Reading): Literal | Invalid | undefined {
  const key = reading.keys.find(name);
  const kind = key === undefined ? "any" : reading.keys.kind(key);
  let type = kind === "text" && textOf(node) !== undefined ? TEXT : ANY;
  if (node.tag !== undefined) {
    const tag = typeName(node.tag) ?? node.tag.text;
    const tagged = TYPE_OF_TAG.get(tag);
    if (tagged === undefined) {
      const meant = nearMiss(tag, TAG_NAMES);
      const [at, message] = [locate(node.tag), `unknown value type ${quote(tag)}`];
      if (meant === undefined) reading.diagnostics.warn(at, message, "the key is left unset");
      else reading.diagnostics.typo(tag, at, message, `did you mean "!type:${meant}"?`);
      return undefined;
    }
    type = tagged;
  }
  const value = readAs(type, node, reading, quote(name));
  const needed = TYPE_OF_KIND[kind];
  if (value === INVALID || needed === undefined || typeof value === kind) return value;
  return refuse(node, reading, quote(name), `expected ${needed.expected}, which is how this key is read`);
}

function readAs(type: ValueType, node: YamlNode, reading: Reading, label: string): Literal | Invalid {
  return type.parse(node) ?? refuse(untagged(node), reading, label, `expected ${type.expected}`);
}

/** The kind of value under the key that a field names, or undefined if it names no key that is read. */
export function kindReadBy(schema: Schema): KeyKind | undefined {
  const rule = ruleOf(coreOf(schema));
  return rule?.keyRole === "reads" ? rule.keyKind : undefined;
}
