import type { Entry, Node } from "./tree.js";

export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Splice extends Span {
  readonly insert: string;
}

export const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);
export const columnOf = (text: string, at: number): number => at - lineStart(text, at);
export const beginsLine = (text: string, at: number): boolean => text.slice(lineStart(text, at), at).trim() === "";

export function lineEnd(text: string, at: number): number {
  const feed = text.indexOf("\n", at);
  return feed < 0 ? text.length : feed;
}

/**
 * The span of an entry, with its comments: those just above it, the one at the end of its line, and those indented
 * under it. A comment at the top of the file belongs to the file.
 */
export function spanOf(text: string, parent: Node, entry: Entry): Span {
  if (!parent.isBlock) return { from: entry.start, to: entry.node.end };
  const column = columnOf(text, entry.start);
  const commentColumn = (at: number): number =>
    /^( *)#/.exec(text.slice(lineStart(text, at), lineEnd(text, at)))?.[1].length ?? -1;
  const floor = parent.entries[parent.entries.indexOf(entry) - 1]?.node.end ?? 0;
  let from = entry.start;
  while (beginsLine(text, from) && from - column > floor && commentColumn(from - column - 1) === column)
    from = lineStart(text, from - column - 1) + column;
  if (from === 0) from = entry.start;
  let to = lineEnd(text, entry.node.end);
  while (to < text.length && commentColumn(to + 1) > column) to = lineEnd(text, to + 1);
  return { from, to };
}

/** The splices must not overlap. */
export function spliced(text: string, splices: readonly Splice[]): string {
  return splices
    .toSorted((a, b) => b.from - a.from || b.to - a.to)
    .reduce((result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to), text);
}

/** The smallest single splice that turns one text into the other. It never splits a surrogate pair. */
export function difference(before: string, after: string): Splice {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  if (/[\ud800-\udbff]/.test(before[head - 1] ?? "")) head--;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (/[\udc00-\udfff]/.test(before[before.length - tail] ?? "")) tail--;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** A three-way merge of two changes to one text. Returns undefined if they touch the same lines. */
export function merged(base: string, one: string, other: string): string | undefined {
  const [first, second] = [difference(base, one), difference(base, other)].sort((a, b) => a.from - b.from);
  return lineEnd(base, first.to) < second.from ? spliced(base, [first, second]) : undefined;
}
