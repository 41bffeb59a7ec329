// Recovers enough of a prototype that has a syntax error to tell whether it is ours or another game's.

import type { Flaw } from "../diagnostics/fault.js";
import { locate, type Span, textIn } from "../diagnostics/locations.js";
import { type MappingNode, nodeFor, type YamlNode } from "./node.js";

const TYPE_FIELD = /\btype[ \t]*:(?<!!type:)[ \t]*["']?([\p{L}\d]+)/gu;
const ENTRY_DASH = /^ *- +/m;
const COMMENT = /(?<!\S)#.*/g;
const NAME = /[^\s"',[\]-][^\s"',[\]]*/g;

/** The value of every `type` field in the text, at any depth. */
export function typesIn(text: string): string[] {
  return Array.from(text.matchAll(TYPE_FIELD), ([, name]) => name);
}

/** A forgotten dash joins two entries, and shows as a repeated `type`. Returns those whose value is one of `names`. */
export function secondTypes(entry: YamlNode | undefined, names: Iterable<string>): Flaw[] {
  if (entry?.kind !== "mapping" || entry.flaws === undefined) return [];
  const wanted = new Set(names);
  return entry.flaws.filter(({ field, at }) => {
    const { sourceLine = "", column } = locate(at);
    return field === "type" && wanted.has(typesIn(sourceLine.slice(column - 1))[0]);
  });
}

/** The `type`, `id`, `parent` and component names of an entry in block style, as far as its lines give them. */
export function salvage(entry: Span): MappingNode | undefined {
  const text = textIn(entry).replace(COMMENT, "").normalize();
  const dash = ENTRY_DASH.exec(text);
  if (dash === null) return undefined;
  const margin = " ".repeat(dash[0].length);
  const lines = `\n${margin}${text.slice(dash.index + margin.length)}`.split(new RegExp(`\\n${margin}(?=[^\\s-])`));
  const namesUnder = (key: string): string[] => {
    const field = lines.find((line) => line.startsWith(`${key}:`));
    return field?.slice(key.length + 1).match(NAME) ?? [];
  };
  const [[type], [id], parent] = ["type", "id", "parent"].map(namesUnder);
  if (type === undefined) return undefined;
  const components = typesIn(text).flatMap((name) => (name === type ? [] : { type: name }));
  const start = entry.start + textIn(entry).search(ENTRY_DASH);
  return nodeFor({ type, ...(id && { id }), parent, components }, { ...entry, start }) as MappingNode;
}
