import type { z } from "zod";
import type { Location } from "../diagnostics/diagnostics.js";
import { locate, type ScalarNode, textOf } from "../yaml/node.js";
import type { Key, KeyKind } from "./key-table.js";
import { INVALID, refuse } from "./reading.js";
import { expectation, fieldSchema } from "./schema-anatomy.js";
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

/** What a parser may draw on. */
export interface TextContext {
  readonly at: Location;
  key(name: string, kind: KeyKind): Key;
  definitions(family: string): ReadonlyMap<string, TagDefinition>;
}

/** Text in a small language of some feature's own. An error is placed at its very characters in the file. */
export function parsedText<T>(expected: string, parse: (text: string, context: TextContext) => T): z.ZodType<T> {
  return fieldSchema<T>({
    expected,
    describe: () => ({ type: "formula" }),
    written: textOf,
    read(node, reading, label) {
      const text = textOf(node);
      if (text === undefined || node.kind !== "scalar") return refuse(node, reading, label, `expected ${expected}`);
      try {
        return parse(text, {
          at: locate(node),
          key: (name, kind) => reading.keys.slot(name, reading.isBuiltIn ? "any" : kind),
          definitions: (family) => reading.tags.get(family) ?? new Map(),
        });
      } catch (error) {
        if (!(error instanceof TextError)) throw error;
        const start = offsetInFile(node, error.start);
        reading.diagnostics.error(
          node.source.locate(start, start + error.end - error.start),
          error.message,
          error.hint,
        );
        return INVALID;
      }
    },
  });
}

/** Quotes, escapes and folding only add characters or change spaces, so the rest are found in the file in their order. */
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
