import type { FieldDescription, ValueDescription } from "@populace/content";
import { idsOf, vocabulary } from "../files/project.js";
import { type Fragment, list, mapping, scalar } from "../yaml/fragment.js";
import { leadOf, type Option, optionsOf, tagFields } from "./shapes.js";

/** Something that a field could be given. */
export interface Offer {
  readonly label: string;
  readonly text?: string;
  make(): Fragment;
}

const FIRST_WORDS: Readonly<Record<string, string>> = {
  boolean: "true",
  key: "Target",
  formula: "1",
  angle: "0",
  literal: "0",
};

export function blankFields(fields: readonly FieldDescription[]): [string, Fragment][] {
  return fields
    .filter(({ required }) => required)
    .map(({ name, value }) => [name, offersFor(value)[0]?.make() ?? scalar("Name")]);
}

export function offersFor(described: ValueDescription): Offer[] {
  // A bare name comes before the mapping that it is short for.
  const isLong = ({ tag, value }: Option): number => +(!tag && value.type === "mapping");
  const offers = new Map<string, Offer>();
  for (const offer of optionsOf(described)
    .toSorted((a, b) => isLong(a) - isLong(b))
    .flatMap(offersOf))
    if (!offers.has(offer.label)) offers.set(offer.label, offer);
  return [...offers.values()];
}

function offersOf({ tag: name, value }: Option): Offer[] {
  const tag = name && `!type:${name}`;
  const one = (label: string, make: () => Fragment): Offer[] => [
    { label: name ?? label, make: () => ({ ...make(), tag }) },
  ];
  switch (value.type) {
    case "tag": {
      const known = vocabulary.value.tags.filter(({ family }) => family === value.family);
      const remote =
        value.family === "operator"
          ? idsOf(["remoteOperator"]).map((id) => ({ name: id, text: "Run by the host." }))
          : [];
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
      return offersFor(lead.value).map((offer) => ({
        ...offer,
        make: () => mapping([[lead.name, offer.make()]], tag),
      }));
    }
    case "list":
      return one("list", () => list([]));
    case "table":
      return one("table", () => mapping([]));
    case "tuple":
      return one("list", () => list(value.items.slice(0, value.required).map((item) => offersFor(item)[0].make())));
    case "number":
      return one("number", () =>
        scalar(String(Math.min(value.bounds.maximum ?? Infinity, Math.max(value.bounds.minimum ?? 1, 1)))),
      );
    default:
      return one(value.type, () => scalar(FIRST_WORDS[value.type] ?? "Name"));
  }
}
