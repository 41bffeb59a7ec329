import { asField, asItem, type Fragment, indented, inFlow, list, mapping, scalar, spaced } from "./fragment.js";
import { beginsLine, columnOf, lineEnd, lineStart, type Splice, spanOf } from "./spans.js";
import { type Entry, isEmpty, type Node } from "./tree.js";

/** A node, with the text that it is in. */
export interface Site {
  readonly text: string;
  readonly node: Node;
  /** Undefined for the whole of a document. */
  readonly parent?: Node;
}

const put = (at: number, insert: string): Splice => ({ from: at, to: at, insert });
const cut = (from: number, to: number): Splice => ({ from, to, insert: "" });
const newLine = (column: number): string => `\n${" ".repeat(column)}`;

function spaceBefore(text: string, at: number, spaces = " \t\n"): number {
  let start = at;
  while (start > 0 && spaces.includes(text[start - 1])) start--;
  return start;
}

/** Replaces a value. Its anchor stays, so that aliases follow the new value. */
export function replacing(site: Site, value: Fragment): Splice[] {
  const { text, node, parent } = site;
  const body = parent?.isBlock === false ? value.flow : (value.line ?? value.flow);
  const isRetagged = value.tag !== node.tag;
  const props = isRetagged ? spaced(value.tag, node.anchor && `&${node.anchor}`) : "";
  const hasProps = node.tag !== undefined || node.anchor !== undefined;
  // The replaced text starts here.
  const from = isRetagged && hasProps ? spaceBefore(text, node.start, " ") : node.lead;
  const head = props && ` ${props}`;
  if (node.isBlock && parent) {
    const first = spanOf(text, node, node.entries[0]);
    const last = spanOf(text, node, node.entries[node.entries.length - 1]);
    return [{ from, to: node.lead, insert: `${head} ${body}` }, cut(spaceBefore(text, first.from), last.to)];
  }
  const column = value.block === undefined ? undefined : columnUnder(site);
  if (column !== undefined) return [{ from, to: node.end, insert: head + indented(`\n${value.block}`, column) }];
  const start = isRetagged ? node.start : node.bodyStart;
  return [{ from: start, to: node.end, insert: (start === node.end ? " " : "") + spaced(props, body) }];
}

/** The indentation for a block that replaces a value. Undefined if a block would displace a comment. */
function columnUnder({ text, node, parent }: Site): number | undefined {
  const entry =
    parent?.isBlock && parent.kind === "mapping" ? parent.entries.find((each) => each.node === node) : undefined;
  if (!entry || text.slice(entry.start, lineEnd(text, node.end)).includes("#")) return undefined;
  return columnOf(text, entry.start) + 2;
}

export function retagging({ text, node }: Site, tag: string): Splice[] {
  const from = text.indexOf(node.tag ?? "", node.start);
  return [{ from, to: from + (node.tag?.length ?? 0), insert: tag }];
}

/** Adds an item to a list at an index, or a field to the end of a mapping. */
export function adding(site: Site, key: string | number, value: Fragment): Splice[] {
  const { text, node, parent } = site;
  const { entries } = node;
  if (entries.length === 0) {
    if (!parent && isEmpty(node)) return [put(text.length, `${/[^\n]$/.test(text) ? "\n" : ""}${asItem(value)}\n`)];
    const whole = typeof key === "number" ? list([value], node.tag) : mapping([[key, value]], node.tag);
    const hasComment = text.slice(node.bodyStart, node.end).includes("#");
    return hasComment ? [put(node.bodyStart + 1, whole.flow.slice(1, -1))] : replacing(site, whole);
  }
  const next = typeof key === "number" ? entries[key] : undefined;
  const neighbour = next ?? entries[entries.length - 1];
  const column = columnOf(text, neighbour.start);
  const { from, to } = spanOf(text, node, neighbour);
  let written: string;
  let gap: string;
  if (node.isBlock) {
    written = indented(typeof key === "number" ? asItem(value) : asField(key, value), column);
    gap = (parent ? "" : "\n") + newLine(column);
  } else {
    written = typeof key === "number" ? inFlow(value) : `${scalar(key).flow}: ${inFlow(value)}`;
    gap = beginsLine(text, neighbour.start) ? `,${newLine(column)}` : ", ";
  }
  return [next ? put(from, written + gap) : put(to, gap + written)];
}

export function removing(site: Site, entry: Entry): Splice[] {
  const { text, node, parent } = site;
  const { from, to } = spanOf(text, node, entry);
  if (!node.isBlock) return removingFromFlow(site, entry);
  if (node.entries.length === 1 && parent)
    return replacing(site, node.kind === "list" ? list([], node.tag) : mapping([], node.tag));
  // An item's first field shares a line with the item's dash. The next field moves up to that line.
  if (!beginsLine(text, from)) return [cut(from, text.length - text.slice(to).trimStart().length)];
  const top = lineStart(text, from);
  const isLast = entry === node.entries.at(-1);
  if (isLast && node.entries.length > 1) return [cut(lineEnd(text, spaceBefore(text, from)), to)];
  const isSetApart = (top === 0 || text[top - 2] === "\n") && text[to + 1] === "\n";
  return [cut(top, Math.min(text.length, to + (isSetApart ? 2 : 1)))];
}

function removingFromFlow({ text, node }: Site, entry: Entry): Splice[] {
  const index = node.entries.indexOf(entry);
  const [previous, next] = [node.entries[index - 1], node.entries[index + 1]];
  const [before, after] = [previous?.node.end ?? node.bodyStart + 1, next?.start ?? node.end - 1];
  const [start, end] = [entry.start, entry.node.end];
  const hasComment = (text.slice(before, start) + text.slice(end, after)).includes("#");
  if (!hasComment) return [next ? cut(start, after) : cut(before, previous ? end : after)];
  const comma = text
    .slice(end, after)
    .replace(/#.*/g, (comment) => " ".repeat(comment.length))
    .indexOf(",");
  return comma < 0 ? [cut(start, end)] : [cut(start, end), cut(end + comma, end + comma + 1)];
}

/** Moves an item. The items in between shift along, and the blank lines between items stay where they are. */
export function moving({ text, node }: Site, from: number, to: number): Splice[] {
  const low = Math.min(from, to);
  const spans = node.entries.slice(low, Math.max(from, to) + 1).map((entry) => spanOf(text, node, entry));
  const order = spans.toSpliced(from - low, 1).toSpliced(to - low, 0, spans[from - low]);
  return spans.map((span, index) => ({ ...span, insert: text.slice(order[index].from, order[index].to) }));
}
