import type { Diagnostics } from "../diagnostics/diagnostics.js";
import type { Flaw } from "../diagnostics/fault.js";
import type { Span, TextSpan } from "../diagnostics/locations.js";
import { quote } from "../diagnostics/wording.js";

interface NodeOf<Kind> extends Span {
  readonly kind: Kind;
  /** Such as `!type:WaitOperator`. */
  readonly tag: TextSpan | undefined;
}

/** Always text: the schema decides whether `1` is a number or a name. */
export interface ScalarNode extends NodeOf<"scalar"> {
  readonly text: string;
  readonly style: "plain" | "quoted" | "literal" | "folded";
}

interface ListNode extends NodeOf<"list"> {
  readonly items: readonly YamlNode[];
}

export interface MappingNode extends NodeOf<"mapping"> {
  readonly fields: ReadonlyMap<string, Field>;
  /** Such as a repeated key. They are reported only if we read the mapping, since it may be another game's. */
  readonly flaws?: Flaw[];
}

export interface Field {
  readonly key: ScalarNode;
  readonly value: YamlNode;
}

/** Immutable, so aliases, child prototypes and worlds can share one. */
export type YamlNode = ScalarNode | ListNode | MappingNode;

const NOTHING: ReadonlySet<string> = new Set(["", "~", "null", "Null", "NULL"]);
const NUMBER = /^(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+|0o[0-7]+)$/i;
/** Full-width digits and signs, as an input method types them, and a typesetter's minus. */
const OTHER_FORMS = /[０-９＋－．−]/g;
const DECIMAL_COMMA = /^[-+]?\d+,\d+$/;
const TYPE_PREFIX = "!type:";

/** Reports the flaws in a node and its descendants. `matters` selects which of its own fields count. */
export function reportFlaws(node: YamlNode, to: Diagnostics, matters: (field: string) => boolean = () => true): void {
  if (!node.source.hasFlaws) return;
  if (node.kind === "list") for (const item of node.items) reportFlaws(item, to);
  if (node.kind !== "mapping") return;
  to.report(node.flaws?.filter(({ field }) => field === undefined || matters(field)));
  for (const [name, { value }] of node.fields) if (matters(name)) reportFlaws(value, to);
}

export function scalarAt({ source, start, end }: Span, text: string, style: ScalarNode["style"]): ScalarNode {
  return { kind: "scalar", source, start, end, tag: undefined, text, style };
}

export function mappingAt({ source, start, end }: Span, fields: MappingNode["fields"], flaws?: Flaw[]): MappingNode {
  return { kind: "mapping", source, start, end, tag: undefined, fields, flaws };
}

export function listAt({ source, start, end }: Span, items: readonly YamlNode[]): YamlNode {
  return { kind: "list", source, start, end, tag: undefined, items };
}

/** The value of a field, if the node is a mapping that has the field. */
export function valueAt(node: YamlNode | undefined, name: string): YamlNode | undefined {
  return node?.kind === "mapping" ? node.fields.get(name)?.value : undefined;
}

/** A list's items. A single value counts as a list of one. */
export function oneOrMany(node: YamlNode | undefined): readonly YamlNode[] {
  return node?.kind === "list" ? node.items : node ? [node] : [];
}

export function isEmpty(node: YamlNode): boolean {
  return node.kind === "scalar" && node.tag === undefined && node.style === "plain" && NOTHING.has(node.text);
}

/** The `Name` of `!type:Name`. */
export function typeName(tag: TextSpan | undefined): string | undefined {
  return tag?.text.startsWith(TYPE_PREFIX) ? tag.text.slice(TYPE_PREFIX.length) : undefined;
}

/** The node without its tag. Unless it is a scalar with text, it takes the tag's position, so errors point there. */
export function untagged(node: YamlNode): YamlNode {
  const { start, end } = node.kind === "scalar" && node.text !== "" ? node : (node.tag ?? node);
  const span = { source: node.source, start, end };
  if (node.kind === "scalar") return scalarAt(span, node.text, node.style);
  return node.kind === "list" ? listAt(span, node.items) : mappingAt(span, node.fields, node.flaws);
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

/** The node as JSON, with types guessed from the text, for where there is no schema. A tag becomes a `type` field. */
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
  if (Array.isArray(value))
    return listAt(
      span,
      value.map((item) => nodeFor(item, span)),
    );
  if (typeof value === "object" && value !== null) {
    const fieldFor = (name: string, item: unknown) => ({
      key: scalarAt(span, name, "plain"),
      value: nodeFor(item, span),
    });
    return mappingAt(span, new Map(Object.entries(value).map(([name, item]) => [name, fieldFor(name, item)])));
  }
  return scalarAt(span, String(value ?? ""), typeof value === "string" ? "quoted" : "plain");
}

/** Describes a node in a message, as in `a list of 3`. */
export function shown(node: YamlNode): string {
  if (node.kind === "mapping") return "a mapping";
  if (node.kind === "list") return node.items.length === 0 ? "an empty list" : `a list of ${node.items.length}`;
  if (DECIMAL_COMMA.test(node.text)) return `${quote(node.text)}, which has a comma and no decimal point`;
  return textOf(node) === undefined ? "empty" : String(numberOf(node) ?? quote(node.text));
}
