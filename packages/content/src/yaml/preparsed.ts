import { SourceText, type TextSpan } from "../diagnostics/locations.js";
import { parseQuickly } from "./fast-parser.js";
import type { Field, ScalarNode, YamlNode } from "./node.js";
import { TreeBuilder } from "./tree-builder.js";

/** Trees that the build has made, as JSON, by the text of their file. A file with that very text is not parsed again. */
export const preparsed: Map<string, string> = new Map();

/**
 * A tree in one flat list, which is the quickest to read back. Each node is its form, its start and its end; then its
 * tag's text and start, or an empty text; and then a scalar's text, or the number of items or fields that follow.
 */
type FlatTree = (string | number)[];

const FORMS = ["plain", "quoted", "literal", "folded", "list", "mapping"] as const;

/** What the build stores in `preparsed`. Undefined for a text that has flaws, or that needs the full parser. */
export function preparse(text: string): string | undefined {
  const source = new SourceText("", text);
  const raw = parseQuickly({ source, start: 0, end: text.length });
  const root = raw && new TreeBuilder(source).build(raw);
  return root === undefined || source.hasFlaws ? undefined : JSON.stringify(flatten(root));
}

function flatten(node: YamlNode): FlatTree {
  const { start, end, tag } = node;
  const form = FORMS.indexOf(node.kind === "scalar" ? node.style : node.kind);
  const head = [form, start, end, ...(tag ? [tag.text, tag.start] : [""])];
  if (node.kind === "scalar") return [...head, node.text];
  if (node.kind === "list") return [...head, node.items.length, ...node.items.flatMap(flatten)];
  const children = [...node.fields.values()].flatMap(({ key, value }) => [key, value]);
  return [...head, node.fields.size, ...children.flatMap(flatten)];
}

/** The one document of a file that the build has parsed. */
export function preparsedTree(source: SourceText): YamlNode | undefined {
  const json = preparsed.get(source.text);
  if (json === undefined) return undefined;
  const flat: FlatTree = JSON.parse(json);
  let at = 0;

  function next(): YamlNode {
    const form = FORMS[flat[at++] as number];
    const start = flat[at++] as number;
    const end = flat[at++] as number;
    const text = flat[at++] as string;
    let tag: TextSpan | undefined;
    if (text !== "") {
      const from = flat[at++] as number;
      tag = { source, start: from, end: from + text.length, text };
    }
    if (form === "list") {
      const items: YamlNode[] = [];
      for (let left = flat[at++] as number; left > 0; left--) items.push(next());
      return { kind: form, source, start, end, tag, items };
    }
    if (form === "mapping") {
      const fields = new Map<string, Field>();
      for (let left = flat[at++] as number; left > 0; left--) {
        const key = next() as ScalarNode;
        fields.set(key.text, { key, value: next() });
      }
      return { kind: form, source, start, end, tag, fields, flaws: undefined };
    }
    return { kind: "scalar", source, start, end, tag, text: flat[at++] as string, style: form };
  }

  return next();
}
