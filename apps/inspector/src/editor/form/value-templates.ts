import type { FieldDescription, ValueDescription } from "@populace/content";
import { idsOf, vocabulary } from "../files/project.js";
import type { Edit } from "../yaml/edits.js";
import { type Fragment, list, mapping, scalar } from "../yaml/fragment.js";
import { child, type Node, type Path } from "../yaml/tree.js";
import { leadOf, type Option, optionsOf, tagFields } from "./value-types.js";

/** A value that the form can put in a field. */
export interface Template {
  readonly label: string;
  readonly text?: string;
  make(): Fragment;
}

const DEFAULT_TEXTS: Readonly<Record<string, string>> = {
  boolean: "true",
  key: "Target",
  formula: "1",
  angle: "0",
  literal: "0",
};

export function blankFields(fields: readonly FieldDescription[]): [string, Fragment][] {
  return fields
    .filter(({ required }) => required)
    .map(({ name, value }) => [name, templatesFor(value)[0]?.make() ?? scalar("Name")]);
}

export function templatesFor(described: ValueDescription): Template[] {
  // Of two with the same label, the bare name wins over the mapping that it is short for.
  const isLong = ({ tag, value }: Option): number => +(!tag && value.type === "mapping");
  const templates = new Map<string, Template>();
  for (const template of optionsOf(described)
    .toSorted((a, b) => isLong(a) - isLong(b))
    .flatMap(templatesOf))
    if (!templates.has(template.label)) templates.set(template.label, template);
  return [...templates.values()];
}

function templatesOf({ tag: name, value }: Option): Template[] {
  const tag = name && `!type:${name}`;
  const one = (label: string, make: () => Fragment): Template[] => [
    { label: name ?? label, make: () => ({ ...make(), tag }) },
  ];
  switch (value.type) {
    case "tag": {
      const known = vocabulary.value.tags.filter(({ family }) => family === value.family);
      const remoteIds = value.family === "operator" ? idsOf(["remoteOperator"]) : [];
      const remote = remoteIds.map((id) => ({ name: id, text: "Run by the host." }));
      return [...known, ...remote].map(({ name: label, text }) => ({
        label,
        text,
        make: () => mapping(blankFields(tagFields(value, label).fields ?? []), `!type:${label}`),
      }));
    }
    case "id":
      return idsOf(value.kinds).map((label) => ({ label, make: () => scalar(label) }));
    case "choice":
    case "flags":
      return value.choices.map((choice) => ({ label: String(choice), make: () => scalar(String(choice)) }));
    case "mapping": {
      const lead = leadOf(value.fields);
      if (!lead) return one("fields", () => mapping(blankFields(value.fields)));
      return templatesFor(lead.value).map((each) => ({
        ...each,
        make: () => mapping([[lead.name, each.make()]], tag),
      }));
    }
    case "list":
      return one("list", () => list([]));
    case "table":
      return one("table", () => mapping([]));
    case "tuple":
      return one("list", () => list(value.items.slice(0, value.required).map((item) => templatesFor(item)[0].make())));
    case "number": {
      const { minimum = 1, maximum = Infinity } = value.bounds;
      return one("number", () => scalar(String(Math.min(maximum, Math.max(minimum, 1)))));
    }
    default:
      return one(value.type, () => scalar(DEFAULT_TEXTS[value.type] ?? "Name"));
  }
}

/** The edits that change a value's type. From one tag to another, the fields that both have stay as they are written. */
export function retyping(path: Path, node: Node | undefined, value: ValueDescription, template: Template): Edit[] {
  const { fields } = tagFields(value, template.label);
  if (!node?.tag || !fields) return [{ does: "set", path, value: template.make() }];
  const lost = node.entries.filter(({ key }) => !fields.some(({ name }) => name === key));
  const gained = blankFields(fields).filter(([name]) => !child(node, name));
  return [
    { does: "retag", path, tag: `!type:${template.label}` },
    ...gained.map(([name, blank]): Edit => ({ does: "set", path: [...path, name], value: blank })),
    ...lost.map(({ key }): Edit => ({ does: "remove", path: [...path, key] })),
  ];
}
