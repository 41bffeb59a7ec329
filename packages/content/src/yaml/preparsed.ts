import { SourceText, type TextSpan } from "../diagnostics/locations.js";
import { parseQuickly } from "./fast-parser.js";
import type { Field, ScalarNode, YamlNode } from "./node.js";
import { TreeBuilder } from "./tree-builder.js";

/** Trees that the build has made, as JSON, by the text of their file. A file with that very text is not parsed again. */
export const preparsed: Map<string, string> = new Map();

/**
 * A tree in one flat list, which is the quickest to read back. Each node is its form, its start and its end; then its
 * tag's text and start, or an empty text; and then a scalar's text, or the number of items or fields that follow.
 * A field is its key, the length of its value in this list, and that value.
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
  const fields = [...node.fields.values()].flatMap(({ key, value }) => {
    const flat = flatten(value);
    return [...flatten(key), flat.length, ...flat];
  });
  return [...head, node.fields.size, ...fields];
}

/** The one document of a file that the build has parsed. */
export function preparsedTree(source: SourceText): YamlNode | undefined {
  const json = preparsed.get(source.text);
  return json === undefined ? undefined : new TreeReader(source, JSON.parse(json), 0).next(true);
}

class TreeReader {
  constructor(
    private readonly source: SourceText,
    private readonly flat: FlatTree,
    private at: number,
  ) {}

  /** With `lazily`, the values of the outermost mappings are built on first use: most prototypes are never read. */
  next(lazily: boolean): YamlNode {
    const { source, flat } = this;
    const form = FORMS[flat[this.at++] as number];
    const start = flat[this.at++] as number;
    const end = flat[this.at++] as number;
    const text = flat[this.at++] as string;
    let tag: TextSpan | undefined;
    if (text !== "") {
      const from = flat[this.at++] as number;
      tag = { source, start: from, end: from + text.length, text };
    }
    if (form === "list") {
      const items: YamlNode[] = [];
      for (let left = flat[this.at++] as number; left > 0; left--) items.push(this.next(lazily));
      return { kind: form, source, start, end, tag, items };
    }
    if (form === "mapping") {
      const fields = new Map<string, Field>();
      for (let left = flat[this.at++] as number; left > 0; left--) {
        const key = this.next(false) as ScalarNode;
        const length = flat[this.at++] as number;
        fields.set(key.text, lazily ? this.skip(key, length) : { key, value: this.next(false) });
      }
      return { kind: form, source, start, end, tag, fields, flaws: undefined };
    }
    return { kind: "scalar", source, start, end, tag, text: flat[this.at++] as string, style: form };
  }

  private skip(key: ScalarNode, length: number): Field {
    const field = new LazyField(key, new TreeReader(this.source, this.flat, this.at));
    this.at += length;
    return field;
  }
}

class LazyField implements Field {
  private built: YamlNode | undefined;

  constructor(
    readonly key: ScalarNode,
    private readonly reader: TreeReader,
  ) {}

  get value(): YamlNode {
    this.built ??= this.reader.next(false);
    return this.built;
  }
}
