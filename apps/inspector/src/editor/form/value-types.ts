import type { FieldDescription, ValueDescription } from "@populace/content";
import { vocabulary } from "../files/project.js";
import { child, type Node, resolved } from "../yaml/tree.js";

export const ANY: ValueDescription = { type: "any" };
const COMPOSITE: ReadonlySet<string> = new Set(["mapping", "table", "list", "tuple", "tag"]);

/** The types of value that each kind of YAML node can be, unless it has a tag. */
const TYPES_OF_KIND = { mapping: ["mapping", "table"], list: ["list", "tuple", "flags"], scalar: [], alias: [] };

export interface Option {
  readonly tag?: string;
  readonly value: ValueDescription;
}

/** Which of the types that its field allows a written value has. */
export interface Shape {
  readonly value: ValueDescription;
  /** Set for a mapping, and for a known tag. */
  readonly fields?: readonly FieldDescription[];
  readonly text?: string;
}

export const tagName = (node: Node): string | undefined => node.tag?.replace(/^!(type:)?/, "");
export const isComposite = ({ type }: ValueDescription): boolean => COMPOSITE.has(type);

export function optionsOf(value: ValueDescription): Option[] {
  return value.type === "variants"
    ? value.options.flatMap((option) => (option.tag ? option : optionsOf(option.value)))
    : [{ value }];
}

export function tagFields(value: ValueDescription, name: string | undefined): Shape {
  const tag =
    value.type === "tag"
      ? vocabulary.value.tags.find((each) => each.family === value.family && each.name === name)
      : undefined;
  const legacy = (value.type === "tag" && value.legacy && tag?.legacyFields) || [];
  const fields = tag && [...new Map([...tag.fields, ...legacy].map((field) => [field.name, field])).values()];
  return { value, fields, text: tag?.text };
}

export function shapeOf(described: ValueDescription, given: Node): Shape {
  const node = resolved(given);
  const name = tagName(node);
  const options = optionsOf(described);
  const types: string[] = name ? ["tag"] : TYPES_OF_KIND[node.kind];
  const bare = options.filter(({ tag }) => !tag);
  const { value } =
    options.find(({ tag }) => name && tag === name) ??
    bare.find((option) => types.includes(option.value.type)) ??
    bare.find((option) => !isComposite(option.value)) ??
    options[0];
  return value.type === "mapping" ? { value, fields: value.fields } : tagFields(value, name);
}

/** A prototype, with its id as a field. */
export function prototypeShape(node: Node): Shape {
  const type = resolved(child(node, "type"))?.text ?? "";
  const kind = vocabulary.value.kinds.find(({ name, aliases }) => name === type || aliases.includes(type));
  const id: FieldDescription = { name: "id", value: { type: "text" }, required: true };
  return { value: ANY, fields: kind && [id, ...kind.fields], text: kind?.text };
}

/** A mapping's only required field, which says what it is, as `operator` does for a primitive task. */
export function leadOf(fields: readonly FieldDescription[] = []): FieldDescription | undefined {
  const required = fields.filter((field) => field.required);
  return required.length === 1 && required[0].value.type !== "list" ? required[0] : undefined;
}

/** The lists whose items are boxes of the graph, each with what one item is called. */
const PARTS: Readonly<Record<string, string>> = {
  branches: "branch",
  preconditions: "precondition",
  tasks: "task",
  services: "service",
  interruptWhen: "interrupt",
  rules: "rule",
  reflexes: "reflex",
  goals: "goal",
  candidates: "candidate",
  discover: "discovery",
  conditions: "condition",
  resolvers: "resolver",
  guards: "guard",
  children: "child",
  finally: "last task",
  links: "link",
  query: "query",
  considerations: "consideration",
};

/** The items of a list that the graph shows: what one is called, and its type. */ export type Part = {
  readonly noun: string;
  readonly of: ValueDescription;
};
export function partOf({ name, value }: FieldDescription): Part | undefined {
  return Object.hasOwn(PARTS, name) && value.type === "list" ? { noun: PARTS[name], of: value.of } : undefined;
}
