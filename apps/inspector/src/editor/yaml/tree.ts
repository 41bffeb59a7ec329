import { Composer, CST, Lexer, Parser } from "yaml";

/** Deeper nesting could overflow the stack. This counts the parser's levels, a few more than the text has. */
const DEEPEST = 70;

/** The index of a document, and then list indices and field names. */
export type Path = readonly (string | number)[];

/** A YAML value, and where it is written. */
export interface Node {
  readonly kind: "scalar" | "alias" | "list" | "mapping";
  /** A scalar's text, or an alias's name. */
  readonly text: string;
  /** As written, such as `!type:WaitOperator`. */
  readonly tag?: string;
  readonly anchor?: string;
  readonly entries: readonly Entry[];
  /** True for a list or mapping in block style. */
  readonly isBlock: boolean;
  /** Where its tag or anchor starts, or else its body. */
  readonly start: number;
  /** Where its tag and anchor end; without them, the end of the dash or colon before it. */
  readonly lead: number;
  readonly bodyStart: number;
  readonly end: number;
  /** What an alias stands for. */
  target?: Node;
}

export interface Entry {
  readonly key: string | number;
  /** Where its dash or key starts; for an item in brackets, where its value does. */
  readonly start: number;
  readonly node: Node;
}

export interface Tree {
  readonly text: string;
  /** A list of the documents. */
  readonly root: Node;
}

const BLANK: Node = { kind: "scalar", text: "", entries: [], isBlock: false, start: 0, lead: 0, bodyStart: 0, end: 0 };

/** Undefined for text with a syntax error. */
export function parseTree(text: string): Tree | undefined {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > DEEPEST) return undefined;
  }
  tokens.push(...parser.end());
  const documents = [...new Composer().compose(tokens, true, text.length)];
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  const entries = tokens
    .filter((token) => token.type === "document")
    .map(({ start, value, offset }, key) => ({ key, start: offset, node: nodeOf(start, value, offset) }));
  for (const { node } of entries) for (const [alias, target] of aliasTargets(node)) alias.target = target;
  const root: Node = { ...BLANK, kind: "list", entries, isBlock: true, end: text.length };
  return { text, root };
}

/** Each alias of a document, with the latest node before it that has its anchor. */
export function aliasTargets(document: Node): Map<Node, Node | undefined> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Node, Node | undefined>();
  for (const node of nodesIn(document)) {
    if (node.anchor) anchors.set(node.anchor, node);
    if (node.kind === "alias") targets.set(node, anchors.get(node.text));
  }
  return targets;
}

export function* nodesIn(node: Node): Generator<Node> {
  yield node;
  for (const entry of node.entries) yield* nodesIn(entry.node);
}

const endOf = ({ offset, source }: { offset: number; source: string }): number => offset + source.length;

function nodeOf(before: readonly CST.SourceToken[], token: CST.Token | null | undefined, fallback: number): Node {
  const props = before.filter(({ type }) => type === "tag" || type === "anchor");
  const mark = props.at(-1) ?? before.findLast(({ type }) => type === "seq-item-ind" || type === "map-value-ind");
  const lead = mark ? endOf(mark) : (token?.offset ?? fallback);
  const body = token ? bodyOf(token) : { bodyStart: lead, end: lead };
  return {
    ...BLANK,
    tag: props.find(({ type }) => type === "tag")?.source,
    anchor: props.find(({ type }) => type === "anchor")?.source.slice(1),
    start: props[0]?.offset ?? body.bodyStart,
    lead,
    ...body,
  };
}

function bodyOf(token: CST.Token): Partial<Node> & Pick<Node, "bodyStart" | "end"> {
  const bodyStart = token.offset;
  switch (token.type) {
    case "alias":
      return { kind: "alias", text: token.source.slice(1), bodyStart, end: endOf(token) };
    case "block-seq":
    case "block-map": {
      const entries = entriesOf(token.items, token.type === "block-map");
      const kind = token.type === "block-map" ? "mapping" : "list";
      const end = entries.at(-1)?.node.end ?? bodyStart;
      return { kind, entries, isBlock: true, bodyStart: entries[0]?.start ?? bodyStart, end };
    }
    case "flow-collection": {
      const kind = token.start.source === "{" ? "mapping" : "list";
      return { kind, entries: entriesOf(token.items, kind === "mapping"), bodyStart, end: endOf(token.end[0]) };
    }
    case "block-scalar": {
      const header = token.props.map((part) => CST.stringify(part)).join("");
      const end = bodyStart + (header + token.source).trimEnd().length;
      return { text: CST.resolveAsScalar(token).value, bodyStart, end };
    }
    default:
      return CST.isScalar(token)
        ? { text: CST.resolveAsScalar(token).value, bodyStart, end: endOf(token) }
        : { bodyStart, end: bodyStart };
  }
}

function entriesOf(items: readonly CST.CollectionItem[], isMapping: boolean): Entry[] {
  const entries: Entry[] = [];
  for (const { start: before, key, sep, value } of items) {
    const first = before.find(({ type }) => ["seq-item-ind", "explicit-key-ind", "tag", "anchor"].includes(type));
    const start = (first ?? key ?? value)?.offset;
    if (start === undefined) continue;
    if (!isMapping && !key) {
      entries.push({ key: entries.length, start, node: nodeOf([...before, ...(sep ?? [])], value, start) });
      continue;
    }
    const name = nodeOf([], key, start);
    const field = { key: name.text, start, node: nodeOf(sep ?? [], value, name.end) };
    // `[a: b]` is a list of one mapping.
    const pair = (): Node => ({ ...name, kind: "mapping", text: "", entries: [field], end: field.node.end });
    entries.push(isMapping ? field : { key: entries.length, start, node: pair() });
  }
  return entries;
}

export function child(node: Node | undefined, key: string | number): Node | undefined {
  return node?.entries.find((entry) => entry.key === key)?.node;
}

/** Does not follow aliases. */
export function nodeAt(root: Node, path: Path): Node | undefined {
  return path.reduce<Node | undefined>(child, root);
}

export function resolved<T extends Node | undefined>(node: T): Node | T {
  return node?.target ?? node;
}

export function isEmpty(node: Node): boolean {
  return node.bodyStart === node.end;
}

/** The path of the innermost entry that holds an offset. */
export function pathAt(node: Node, offset: number): Path {
  const entry = node.entries.findLast(({ start }) => start <= offset);
  return entry && (offset <= entry.node.end || node.isBlock) ? [entry.key, ...pathAt(entry.node, offset)] : [];
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, index) => path[index] === step);
}
