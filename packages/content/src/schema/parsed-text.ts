import type { z } from "zod";
import { type Location, locate } from "../diagnostics/locations.js";
import type { ScalarNode } from "../yaml/node.js";
import { textField } from "./fields.js";
import { expectation, fieldSchema } from "./introspection.js";
import type { Key, KeyKind } from "./key-table.js";
import { reject } from "./reading.js";
import { read } from "./schema-reader.js";
import type { TagDefinition } from "./tag-definition.js";

/** What a parser throws. The offsets are into the text that it was given. */
export class TextError extends Error {
  constructor(
    message: string,
    readonly start: number,
    readonly end: number,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** What a parser can look up. */
export interface TextContext {
  readonly at: Location;
  key(name: string, kind: KeyKind): Key;
  definitions(family: string): ReadonlyMap<string, TagDefinition>;
}

/** Text in a feature's own small language, such as a formula. An error points at the exact characters in the file. */
export function parsedText<T>(expected: string, parse: (text: string, context: TextContext) => T): z.ZodType<T> {
  return textField({ expected, describe: () => ({ type: "formula" }) }, (node, reading) => {
    try {
      return parse(node.text, {
        at: locate(node),
        key: (name, kind) => reading.keys.slot(name, reading.isBuiltIn ? "any" : kind),
        definitions: (family) => reading.tags.get(family) ?? new Map(),
      });
    } catch (error) {
      if (!(error instanceof TextError)) throw error;
      const start = offsetInFile(node, error.start);
      return reject(reading, node.source.locate(start, start + error.end - error.start), error.message, error.hint);
    }
  });
}

/** Maps an offset in a scalar to the file. Quoting and folding keep the order of the characters that are not spaces. */
function offsetInFile({ source, start, end, style, text }: ScalarNode, offset: number): number {
  let at = style === "literal" || style === "folded" ? source.text.indexOf("\n", start) : start + +(style === "quoted");
  for (let index = 0; index <= offset && index < text.length; index++) {
    if (/\s/.test(text[index])) continue;
    const found = source.text.indexOf(text[index], at);
    if (found < 0 || found >= end) return start;
    at = index === offset ? found : found + 1;
  }
  return at;
}

/** One schema for a node with a `!type:` tag, and another for a node without. */
export function taggedOr<T>(tagged: z.ZodType<T>, bare: z.ZodType<T>): z.ZodType<T> {
  return fieldSchema<T>({
    expected: `${expectation(bare)}, or ${expectation(tagged)}`,
    takesTag: true,
    describe: (part) => ({ type: "variants", options: [{ value: part(tagged) }, { value: part(bare) }] }),
    read: (node, reading, label) => read(node.tag === undefined ? bare : tagged, node, reading, label),
  });
}
