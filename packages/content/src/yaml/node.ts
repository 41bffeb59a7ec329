import type { Diagnostics, Location } from "../diagnostics/diagnostics.js";
import { quote } from "../diagnostics/wording.js";
import type { SourceText } from "../files/source-text.js";

export interface Span {
  readonly source: SourceText;
  readonly start: number;
  readonly end: number;
}

/** Such as `!type:WaitOperator`. */
export interface Tag extends Span {
  readonly text: string;
}

/** Always text: whether `1` is a number or a name is for the schema to say. */
export interface ScalarNode extends Span {
  readonly kind: "scalar";
  readonly tag: Tag | undefined;
  readonly text: string;
  readonly style: "plain" | "quoted" | "literal" | "folded";
}

export interface ListNode extends Span {
  readonly kind: "list";
  readonly tag: Tag | undefined;
  readonly items: readonly YamlNode[];
}

export interface MappingNode extends Span {
  readonly kind: "mapping";
  readonly tag: Tag | undefined;
  readonly fields: ReadonlyMap<string, Field>;
  /** What was left out of `fields`, such as a repeated key. It is an error only if the mapping is ours to read. */
  readonly flaws?: readonly Flaw[];
}

export interface Flaw {
  readonly span: Span;
  readonly message: string;
  readonly hint: string | undefined;
  /** The one field that it concerns, if that can be told. */
  readonly field?: string;
}

export interface Field {
  readonly key: ScalarNode;
  readonly value: YamlNode;
}

/** Never changed once made, so aliases, heirs and worlds can share one. */
export type YamlNode = ScalarNode | ListNode | MappingNode;

const NOTHING = /^(?:|~|null|Null|NULL)$/;
const NUMBER = /^(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+|0o[0-7]+)$/i;
/** Full-width digits and signs, as an input method types them, and a typesetter's minus. */
const OTHER_FORMS = /[０-９＋－．−]/g;
const DECIMAL_COMMA = /^[-+]?\d+,\d+$/;
const TYPE_PREFIX = "!type:";

export function locate({ source, start, end }: Span): Location {
  return source.locate(start, end);
}

export function report({ span, message, hint }: Flaw, diagnostics: Diagnostics): void {
  diagnostics.error(locate(span), message, hint);
}

/** Reports the flaws of a node and of all within it; of its own fields, only of those that matter. */
export function reportFlaws(node: YamlNode, to: Diagnostics, matters: (field: string) => boolean = () => true): void {
  if (node.kind === "list") for (const item of node.items) reportFlaws(item, to);
  if (node.kind !== "mapping") return;
  for (const flaw of node.flaws ?? []) if (flaw.field === undefined || matters(flaw.field)) report(flaw, to);
  for (const [name, { value }] of node.fields) if (matters(name)) reportFlaws(value, to);
}

export function scalarAt({ source, start, end }: Span, text: string, style: ScalarNode["style"]): ScalarNode {
  return { kind: "scalar", source, start, end, tag: undefined, text, style };
}

export function mappingAt(
  { source, start, end }: Span,
  fields: ReadonlyMap<string, Field>,
  flaws?: readonly Flaw[],
): MappingNode {
  return { kind: "mapping", source, start, end, tag: undefined, fields, flaws };
}

export function isEmpty(node: YamlNode): boolean {
  return node.kind === "scalar" && node.tag === undefined && node.style === "plain" && NOTHING.test(node.text);
}

/** The `Name` of `!type:Name`. */
export function typeName(tag: Tag | undefined): string | undefined {
  return tag?.text.startsWith(TYPE_PREFIX) ? tag.text.slice(TYPE_PREFIX.length) : undefined;
}

/** What a tag is attached to. A body of fields stands where its tag does, which is what a reader knows it by. */
export function untagged(node: YamlNode): YamlNode {
  const { start, end } = node.kind === "scalar" && node.text !== "" ? node : (node.tag ?? node);
  return { ...node, start, end, tag: undefined };
}

export function textOf(node: YamlNode | undefined): string | undefined {
  return node?.kind === "scalar" && node.text !== "" && !isEmpty(node) ? node.text : undefined;
}

export function numberIn(text: string): number | undefined {
  const trimmed = text.trim().replace(OTHER_FORMS, (mark) => (mark === "−" ? "-" : mark.normalize("NFKC")));
  return NUMBER.test(trimmed) && Number.isFinite(Number(trimmed)) ? Number(trimmed) : undefined;
}

export function numberOf(node: YamlNode): number | undefined {
  return node.kind === "scalar" ? numberIn(node.text) : undefined;
}

export function booleanOf(node: YamlNode): boolean | undefined {
  const word = textOf(node)?.trim().toLowerCase();
  return word === "true" ? true : word === "false" ? false : undefined;
}

/** The node as JSON, typed by its looks, for where no schema says more. A tag's name becomes a `type` field. */
export function plainValue(node: YamlNode): unknown {
  const type = typeName(node.tag);
  if (node.kind === "list") return node.items.map(plainValue);
  if (node.kind === "mapping") {
    const fields = Object.fromEntries([...node.fields].map(([name, { value }]) => [name, plainValue(value)]));
    return type === undefined ? fields : { type, ...fields };
  }
  if (type !== undefined && node.text === "") return { type };
  if (node.style !== "plain") return node.text;
  return isEmpty(node) ? null : (numberOf(node) ?? booleanOf(node) ?? node.text);
}

/** A value from code, such as a default, as if it had been written at `span`. */
export function nodeFor(value: unknown, span: Span): YamlNode {
  if (Array.isArray(value)) {
    const items = value.map((item) => nodeFor(item, span));
    return { kind: "list", source: span.source, start: span.start, end: span.end, tag: undefined, items };
  }
  if (typeof value === "object" && value !== null) {
    const fields = new Map<string, Field>();
    for (const [name, item] of Object.entries(value)) {
      fields.set(name, { key: scalarAt(span, name, "plain"), value: nodeFor(item, span) });
    }
    return mappingAt(span, fields);
  }
  return scalarAt(span, String(value ?? ""), typeof value === "string" ? "quoted" : "plain");
}

/** How a message speaks of a node. */
export function shown(node: YamlNode): string {
  if (node.kind === "mapping") return "a mapping";
  if (node.kind === "list") return node.items.length === 0 ? "an empty list" : `a list of ${node.items.length}`;
  if (DECIMAL_COMMA.test(node.text)) return `${quote(node.text)}, which has a comma and no decimal point`;
  return textOf(node) === undefined ? "empty" : String(numberOf(node) ?? quote(node.text));
}
