import { isEmpty, type Node, nodeAt, parseTree, resolved } from "./tree.js";

/** A limit on expanding aliases, which may be circular or grow exponentially. */
const MAX_VALUES = 20_000;

/** A value to be written, in each of the styles that its place in the text may need. */
export interface Fragment {
  readonly tag?: string;
  /** On one line, fit for use within brackets. */
  readonly flow: string;
  /** On one line, outside brackets. */
  readonly line?: string;
  /** In block style, unindented. Set only where that reads better. */
  readonly block?: string;
  /** Comment lines to go above it in a list. */
  readonly above?: string;
}

/** Thrown for an edit that cannot be made. Its message says why. */
export class EditError extends Error {}

export const spaced = (...words: (string | undefined)[]): string => words.filter(Boolean).join(" ");

export function indented(text: string, columns: number): string {
  return text.replace(/\n(?=.)/g, `\n${" ".repeat(columns)}`);
}

/** Quoted only where it must be. */
export function scalar(text: string, tag?: string): Fragment {
  const isPlainIn = (source: string): boolean => {
    const tree = parseTree(source);
    const node = tree && nodeAt(tree.root, [0, 0]);
    return node?.kind === "scalar" && node.text === text && !/^(|~|null)$|[\n\t]/i.test(text);
  };
  const quoted = JSON.stringify(text);
  return { tag, flow: isPlainIn(`[${text}]`) ? text : quoted, line: isPlainIn(`- ${text}`) ? text : quoted };
}

export const inFlow = ({ tag, flow }: Fragment): string => spaced(tag, flow);

/** As an item of a block list, from the margin. */
export function asItem({ tag, flow, line = flow, block, above = "" }: Fragment): string {
  return `${above}- ${indented(block === undefined ? spaced(tag, line) : tag ? `${tag}\n${block}` : block, 2)}`;
}

/** As a field of a block mapping, from the margin. */
export function asField(name: string, { tag, flow, line = flow, block }: Fragment): string {
  const key = `${scalar(name).flow}:`;
  return block === undefined ? spaced(key, tag, line) : indented(`${spaced(key, tag)}\n${block}`, 2);
}

export function list(items: readonly Fragment[], tag?: string): Fragment {
  const isRich = items.some((item) => item.tag !== undefined || item.line === undefined);
  return { tag, flow: `[${items.map(inFlow).join(", ")}]`, block: isRich ? items.map(asItem).join("\n") : undefined };
}

export function mapping(fields: readonly (readonly [string, Fragment])[], tag?: string): Fragment {
  const flow = fields.map(([name, value]) => `${scalar(name).flow}: ${inFlow(value)}`).join(", ");
  const isRich = fields.some(([, value]) => value.block !== undefined || value.flow === "[]");
  const block = isRich ? fields.map((field) => asField(...field)).join("\n") : undefined;
  return { tag, flow: flow ? `{ ${flow} }` : "{}", block };
}

/** A node's value, with its aliases expanded and without its comments. */
export function fragmentOf(given: Node, budget = { left: MAX_VALUES }, depth = 0): Fragment {
  if (--budget.left < 0 || depth > 64)
    throw new EditError("This value's aliases stand for too much to be written out.");
  const node = resolved(given);
  const parts = node.entries.map((entry) => fragmentOf(entry.node, budget, depth + 1));
  if (node.kind === "list") return list(parts, node.tag);
  const fields = node.entries.map(({ key }, index) => [String(key), parts[index]] as const);
  if (node.kind === "mapping" || (isEmpty(node) && node.tag)) return mapping(fields, node.tag);
  return isEmpty(node) ? { flow: "null", line: "null" } : scalar(node.text, node.tag);
}
