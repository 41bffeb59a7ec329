import { lastOfEach } from "../collections.js";
import type {
  FieldDescription,
  TagDescription,
  TypeDescription,
  ValueDescription,
  Vocabulary,
} from "../schema/descriptions.js";
import { describeWorld } from "./describe-vocabulary.js";

export type JsonSchema = Readonly<Record<string, unknown>>;

/** The newest draft that every YAML editor supports. */
const DRAFT = "http://json-schema.org/draft-07/schema#";
/** YAML reads a name such as 101 as a number. */
const TEXT: JsonSchema = { type: ["string", "number"] };
/** What a parser makes of a tag that has no fields after it. */
const BARE_TAG: JsonSchema = { type: ["string", "null"], maxLength: 0 };
const ID: FieldDescription = { name: "id", value: { type: "text" }, required: true };

export function worldSchema(): JsonSchema {
  return { $schema: DRAFT, title: "Populace world", ...mappingSchema(describeWorld(), false) };
}

/** Prototypes and components of other types are let through, as they are in loading. */
export function prototypesSchema({ kinds, tags, components }: Vocabulary): JsonSchema {
  const families = [...new Set(tags.map(({ family }) => family))];
  const membersOf = (family: string): TagDescription[] => tags.filter((tag) => tag.family === family);
  const ownKinds = kinds.map((kind) => typeCase({ ...kind, fields: [ID, ...kind.fields] }));
  const ownComponents = components.map((component) =>
    // Any field may be left to a parent or a child.
    typeCase({ ...component, fields: component.fields.map((field) => ({ ...field, required: false })) }),
  );
  return {
    $schema: DRAFT,
    title: "Populace prototypes",
    type: ["array", "null"],
    items: byType([...ownKinds, ENTITY]),
    definitions: {
      component: byType(ownComponents),
      ...Object.fromEntries(families.map((family) => [`${family}Tag`, familySchema(membersOf(family))])),
    },
  };
}

interface TypeCase {
  readonly names: readonly string[];
  readonly text: string;
  readonly schema: JsonSchema;
}

const ENTITY: TypeCase = {
  names: ["entity"],
  text: "Something that can be spawned, made of components.",
  schema: {
    type: "object",
    required: ["id"],
    properties: {
      id: TEXT,
      parent: { anyOf: [TEXT, { type: "array", items: TEXT }], description: "An earlier parent beats a later one." },
      abstract: { type: "boolean", default: false, description: "It can only be a parent." },
      components: { type: "array", items: { $ref: "#/definitions/component" } },
    },
  },
};

function typeCase({ name, aliases, text, fields }: TypeDescription): TypeCase {
  const type: FieldDescription = { name: "type", value: { type: "text" }, required: true, text };
  return { names: [name, ...aliases], text, schema: mappingSchema([type, ...fields], false) };
}

/** A mapping whose `type` says which fields it has. */
function byType(cases: readonly TypeCase[]): JsonSchema {
  const offered = cases.map(({ names, text }) => ({ const: names[0], description: text }));
  return {
    type: "object",
    required: ["type"],
    properties: { type: { anyOf: [...offered, TEXT] } },
    allOf: cases.map(({ names, schema }) => ({
      if: { properties: { type: { enum: names } }, required: ["type"] },
      // biome-ignore lint/suspicious/noThenProperty: this is JSON Schema's keyword
      then: schema,
    })),
  };
}

/**
 * JSON Schema cannot see a YAML tag. So this offers the fields of every tag of the family, says which tag takes each,
 * requires none, and allows others, which may be a stand-in's.
 */
function familySchema(tags: readonly TagDescription[]): JsonSchema {
  const uses = tags.flatMap(({ name, fields }) => fields.map((field) => ({ tag: name, field })));
  const properties = [...new Set(uses.map(({ field }) => field.name))].map((name) => {
    const own = uses.filter(({ field }) => field.name === name);
    const notes = [...new Set(own.map(({ field }) => noteOn(field)))].map((note) => {
      const owners = own.filter(({ field }) => noteOn(field) === note).map(({ tag }) => tag);
      return `${owners.length === tags.length ? `Any ${tags[0].family}` : owners.join(", ")}: ${note}`;
    });
    const [fallback, conflicting] = lastOfEach(
      own.map(({ field }) => field.default ?? null),
      JSON.stringify,
    );
    const shared = fallback !== null && conflicting === undefined && { default: fallback };
    const schema = anyOf(own.map(({ field }) => valueSchema(field.value)));
    return [name, { ...schema, ...shared, description: notes.join("\n") }];
  });
  return {
    description: tags.map(({ name, text }) => `!type:${name}: ${text}`).join("\n"),
    anyOf: [{ type: "object", properties: Object.fromEntries(properties) }, BARE_TAG],
  };
}

function noteOn({ required, default: fallback, text }: FieldDescription): string {
  const ifAbsent = fallback === undefined ? "optional." : `${JSON.stringify(fallback)} by default.`;
  const need = required ? "required." : ifAbsent;
  return text ? `${need} ${text}` : need;
}

function mappingSchema(fields: readonly FieldDescription[], open: boolean): JsonSchema {
  const required = fields.filter((field) => field.required).map(({ name }) => name);
  const properties = fields.map(({ name, value, default: fallback, text }) => {
    const schema = valueSchema(value);
    // In draft 7, keywords beside a `$ref` are ignored.
    const base = "$ref" in schema ? { allOf: [schema] } : schema;
    const notes = { ...(fallback !== undefined && { default: fallback }), ...(text && { description: text }) };
    return [name, { ...base, ...notes }];
  });
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    ...(!open && { additionalProperties: false }),
  };
}

function valueSchema(value: ValueDescription): JsonSchema {
  switch (value.type) {
    case "text":
      return TEXT;
    case "formula":
      return { type: ["string", "number", "boolean"], description: "A formula." };
    case "key":
      return { ...TEXT, description: "The name of a blackboard key." };
    case "id":
      return { ...TEXT, description: `The id of a prototype of type ${value.kinds.join(" or ")}.` };
    case "boolean":
      return { type: "boolean" };
    case "number":
      return { type: value.whole ? "integer" : "number", ...value.bounds };
    case "angle":
      return { type: ["number", "string"], pattern: "rad$", description: "Degrees, or radians such as 1.5rad." };
    case "choice":
      return { enum: value.choices };
    case "flags": {
      const one = { enum: value.choices };
      return { anyOf: [one, { type: "array", items: one }, { type: "string", pattern: "," }] };
    }
    case "tag":
      return { $ref: `#/definitions/${value.family}Tag` };
    case "list":
      return { type: "array", items: valueSchema(value.of) };
    case "table":
      return { type: "object", additionalProperties: valueSchema(value.of) };
    case "tuple":
      return { type: "array", items: value.items.map(valueSchema), minItems: value.required, additionalItems: false };
    case "mapping":
      return mappingSchema(value.fields, value.open);
    case "variants":
      return anyOf(value.options.flatMap(({ tag, value: inner }) => variantSchemas(tag, inner)));
    // Whether a blackboard value is right depends on its tag.
    case "literal":
    case "any":
      return {};
  }
}

function variantSchemas(tag: string | undefined, value: ValueDescription): JsonSchema[] {
  if (tag === undefined) return [valueSchema(value)];
  const mayBeBare = value.type === "mapping" && !value.fields.some(({ required }) => required);
  return [{ ...valueSchema(value), title: `!type:${tag}` }, ...(mayBeBare ? [BARE_TAG] : [])];
}

function anyOf(schemas: readonly JsonSchema[]): JsonSchema {
  const options = lastOfEach(schemas, JSON.stringify);
  return options.length === 1 && !("$ref" in options[0]) ? options[0] : { anyOf: options };
}
