import { didYouMean, suggest } from "@populace/core";
import type { z } from "zod";
import { getOrInsert } from "../collections.js";
import { type Location, locate } from "../diagnostics/locations.js";
import { nearMiss, withEnding } from "../diagnostics/near-miss.js";
import { alternatives, choiceHint, quote, withArticle } from "../diagnostics/wording.js";
import { isEmpty, plainValue, textOf, typeName, untagged, valueAt, type YamlNode } from "../yaml/node.js";
import { objectField } from "./fields.js";
import {
  coreOf,
  definitionOf,
  expectation,
  type FieldRule,
  fieldSchema,
  ruleOf,
  type Schema,
  shapeOf,
} from "./introspection.js";
import type { Key, KeyKind } from "./key-table.js";
import { slotOf } from "./key-table.js";
import { INVALID, type Invalid, type Reading, refuse, reject } from "./reading.js";
import { factsOfShape } from "./schema-facts.js";
import { predatesDefinition, read, readObject } from "./schema-reader.js";
import type { TagDefinition } from "./tag-definition.js";
import { writtenFields } from "./written-form.js";

/** A field of a tag that names a blackboard key. */
export interface KeyUse {
  readonly field: string;
  readonly key: Key;
  readonly kind: KeyKind;
  readonly role: "reads" | "writes";
}

export interface Tagged<D extends TagDefinition = TagDefinition> {
  readonly name: string;
  /** Undefined for a tag that no feature defines. */
  readonly definition: D | undefined;
  /** Parsed, with defaults filled in. Typed `never` so that it can be passed to the definition's own methods. */
  readonly fields: never;
  /** Only what the author wrote, as JSON, with keys and references by name. */
  readonly written: Readonly<Record<string, unknown>>;
  /** The keys that its fields name, defaults included. */
  readonly keys: readonly KeyUse[];
  readonly at: Location;
}

export interface Variants<T> {
  readonly noun: string;
  readonly tags?: Record<string, z.ZodType<T>>;
  readonly mapping?: z.ZodType<T>;
  readonly list?: z.ZodType<T>;
  readonly scalar?: z.ZodType<T>;
}

/** By family: the suffixes that authors give its names, and what an unknown tag does when it has no stand-in. */
const FAMILIES: ReadonlyMap<string, { readonly endings: readonly string[]; readonly ifUnknown?: string }> = new Map([
  ["operator", { endings: ["Operator"], ifUnknown: "its branch fails" }],
  ["precondition", { endings: ["Precondition", "Condition"], ifUnknown: "it is false" }],
  ["query", { endings: ["Query", "Filter"], ifUnknown: "it is skipped" }],
  ["consideration", { endings: ["Con", "Consideration"], ifUnknown: "it is left out of the score" }],
  ["service", { endings: ["Service"], ifUnknown: "it is skipped" }],
  ["curve", { endings: ["Curve"] }],
]);

/** `!type:Name`, from an open family that any feature may add to. An unknown name is a warning, unless it is a typo. */
export function tagged<D extends TagDefinition>(family: string, options?: { legacy?: boolean }): z.ZodType<Tagged<D>> {
  const legacyShapes = new WeakMap<TagDefinition, z.ZodRawShape>();
  const shapeFor = (tag: TagDefinition): z.ZodRawShape =>
    options?.legacy && tag.legacyFields
      ? getOrInsert(legacyShapes, tag, () => ({ ...tag.fields, ...tag.legacyFields }))
      : tag.fields;
  return fieldSchema<Tagged<D>>({
    expected: `${withArticle(family)}, written as !type:Name`,
    takesTag: true,
    describe: () => ({ type: "tag", family, legacy: options?.legacy === true }),
    read(node, reading) {
      const members = reading.tags.get(family);
      const name = typeName(node.tag);
      if (!name) return refuseUntagged(node, reading, family, [...(members?.keys() ?? [])]);
      const at = locate(node.tag ?? node);
      const body = untagged(node);
      const defined = members?.get(name);
      const isOlder = defined && predatesDefinition(shapeFor(defined), body, reading);
      const definition = (isOlder ? reading.unusedStandIns?.get(name) : defined) as D | undefined;
      if (definition === undefined) {
        reportUnknownTag(name, family, at, reading);
        if (!defined) reading.unknownTags?.add(`${family} ${name}`);
        return { name, definition, fields: {} as never, written: plainFields(body), keys: [], at };
      }
      const { standIn = false } = definition;
      if (standIn)
        reading.diagnostics.warn(at, `a stand-in is used for the ${family} ${quote(name)}`, definition.summary);
      const shape = shapeFor(definition);
      const fields = readObject(shape, body, reading, name, { ignore: standIn ? "all" : "none" });
      if (fields === INVALID) return INVALID;
      const known = writtenFields(shape, body, reading);
      const written = standIn ? { ...plainFields(body), ...known } : known;
      return { name, definition, fields: fields as never, written, keys: keyUses(shape, fields), at };
    },
    written(node, reading) {
      const definition = reading.tags.get(family)?.get(typeName(node.tag) ?? "");
      return definition && { type: definition.name, ...writtenFields(shapeFor(definition), node, reading) };
    },
  });
}

function plainFields(body: YamlNode): Record<string, unknown> {
  return body.kind === "mapping" ? (plainValue(body) as Record<string, unknown>) : {};
}

/** What `tagSource` adds to a prototype's fields. */
export interface TagSource {
  /** Where a field's value is written, if it is. */
  placeOf(field: string): Location | undefined;
  /** The definition in use for a tag. Call this after all prototypes are read. */
  inForce(family: string, name: string): TagDefinition | undefined;
}

/** Like `z.object`, for a kind whose prototypes are tags. */
export function tagSource<S extends z.ZodRawShape>(shape: S): z.ZodType<z.output<z.ZodObject<S>> & TagSource> {
  return objectField<S, TagSource>(shape, (node, { tags }) => ({
    placeOf(field) {
      const value = valueAt(node, field);
      return value && !isEmpty(value) ? locate(value) : undefined;
    },
    inForce: (family, name) => tags.get(family)?.get(name),
  }));
}

/** By shape, field by field: the rule of the field or, for a list, of its entries. */
const entryRules = new WeakMap<z.ZodRawShape, readonly (FieldRule | undefined)[]>();

function entryRuleOf(schema: Schema): FieldRule | undefined {
  const core = coreOf(schema);
  const definition = definitionOf(core);
  return ruleOf(definition.type === "array" ? coreOf(definition.element) : core);
}

function keyUses(shape: z.ZodRawShape, values: Record<string, unknown>): KeyUse[] {
  const rules = getOrInsert(entryRules, shape, () => Object.values(shape).map(entryRuleOf));
  const uses: KeyUse[] = [];
  factsOfShape(shape).fields.forEach(({ name: field }, index) => {
    const rule = rules[index];
    const given = values[field];
    if (given === undefined || (typeof given !== "object" && !rule?.keyRole)) return;
    for (const value of Array.isArray(given) ? given : [given]) {
      if (rule?.keyRole) {
        if (typeof value === "number")
          uses.push({ field, key: slotOf(value as Key), kind: rule.keyKind ?? "any", role: rule.keyRole });
        continue;
      }
      // A tag uses whatever the tags and the formulas within it do.
      const inner = (value as Partial<Tagged> | undefined)?.keys;
      if (Array.isArray(inner)) for (const { key, kind, role } of inner) uses.push({ field, key, kind, role });
    }
  });
  return uses;
}

/** A closed choice: by `!type:` tag, else by the shape of the untagged node. An unknown tag is an error. */
export function variants<T>(options: Variants<T>): z.ZodType<T> {
  const { noun, tags = {}, mapping, list, scalar } = options;
  const names = Object.keys(tags);
  const label = withArticle(noun);
  const untaggedSchemas = [mapping, list, scalar].filter((schema) => schema !== undefined);
  return fieldSchema<T>({
    // A getter, since a lazy variant may refer to a schema that does not exist yet.
    get expected() {
      return [...names.map((name) => `!type:${name}`), ...untaggedSchemas.map(expectation)].join(", or ");
    },
    takesTag: names.length > 0,
    describe(part) {
      const byTag = names.map((tag) => ({ tag, value: part(tags[tag]) }));
      return { type: "variants", options: [...byTag, ...untaggedSchemas.map((schema) => ({ value: part(schema) }))] };
    },
    read(node, reading) {
      if (node.tag !== undefined) {
        const name = typeName(node.tag);
        if (!name) return refuseUntagged(node, reading, noun, names);
        if (Object.hasOwn(tags, name)) return read(tags[name], untagged(node), reading, name);
        return reject(reading, node.tag, `unknown ${noun} type ${quote(name)}`, choiceHint(name, names));
      }
      const schema = isEmpty(node) ? undefined : options[node.kind];
      const meant =
        schema && overlap(schema, node) > 0 ? undefined : names.find((name) => overlap(tags[name], node) > 0);
      if (meant !== undefined)
        return reject(reading, node, `this ${noun} needs a tag`, `did you mean "!type:${meant}"?`);
      return schema ? read(schema, node, reading, label) : refuse(node, reading, label, `expected ${this.expected}`);
    },
  });
}

/** How many of a mapping's fields a schema takes. A schema without a fixed shape takes them all. */
function overlap(schema: z.ZodType, node: YamlNode): number {
  if (node.kind !== "mapping") return 0;
  const shape = shapeOf(schema);
  let count = 0;
  for (const name of node.fields.keys()) if (shape === undefined || Object.hasOwn(shape, name)) count++;
  return count;
}

function refuseUntagged(node: YamlNode, reading: Reading, noun: string, names: readonly string[]): Invalid {
  const named = node.kind === "mapping" ? valueAt(node, "type") : node;
  const attempt = (node.tag?.text ?? textOf(named) ?? "").replace(/^!?(?:type\b:?)?/i, "");
  const [likeliest] = attempt === "" ? [] : suggest(attempt, names);
  const all = names.length > 0 ? `expected ${alternatives(names.map((name) => `!type:${name}`))}` : undefined;
  const hint = likeliest === undefined ? all : `did you mean "!type:${likeliest}"?`;
  return reject(reading, node.tag ?? node, `${withArticle(noun)} needs a tag of the form !type:Name`, hint);
}

function reportUnknownTag(name: string, family: string, at: Location, { tags, diagnostics }: Reading): void {
  const message = `unknown ${family} ${quote(name)}`;
  const [other] = [...tags].find(([each, members]) => each !== family && members.has(name)) ?? [];
  const known = [...(tags.get(family)?.keys() ?? [])];
  const { endings = [], ifUnknown } = FAMILIES.get(family) ?? {};
  const meant = nearMiss(name, known) ?? withEnding(name, known, endings);
  const standIn = 'a prototype of type "standIn", with this name as its id';
  const remedy = ifUnknown === undefined ? "" : ` If not, load the plugin that defines it, or add ${standIn}`;
  const likely = didYouMean(name, known);
  const outcome =
    ifUnknown && `${likely ? `${likely} If not, ` : ""}${ifUnknown}, unless ${standIn}, says what it does`;
  if (other !== undefined) diagnostics.typo(name, at, message, `${name} is ${withArticle(other)}`);
  else if (meant !== undefined) diagnostics.typo(name, at, message, `did you mean "${meant}"?${remedy}`);
  else diagnostics.warn(at, message, outcome ?? likely);
}
