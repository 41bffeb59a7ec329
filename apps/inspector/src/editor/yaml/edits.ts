import { asItem, EditError, type Fragment, inFlow } from "./fragment.js";
import { type Splice, spliced } from "./spans.js";
import { adding, moving, removing, replacing, retagging, type Site } from "./splices.js";
import { aliasTargets, type Entry, isEmpty, type Node, nodeAt, type Path, parseTree, type Tree } from "./tree.js";

/** One change to the value at `path`. `set` adds a field that is not there. */
export type Edit = { readonly path: Path } & (
  | { readonly does: "set" | "insert"; readonly value: Fragment }
  | { readonly does: "retag"; readonly tag: string }
  | { readonly does: "move"; readonly to: number }
  | { readonly does: "remove" }
);

/** Splices an edit into the text, and parses it again. Throws an `EditError` unless the result is what was asked. */
export function edited(given: Tree, edit: Edit): Tree {
  const tree = given.root.entries.length > 0 ? given : withDocument(given);
  const { path } = edit;
  const holder = siteOf(tree, path.slice(0, -1));
  const [splices, entries] = plan(holder, path[path.length - 1], edit);
  const kind = typeof path.at(-1) === "number" ? "list" : "mapping";
  const expected = withNode(tree.root, path.slice(0, -1), { ...holder.node, kind, entries });
  checkAliases(expected);
  const result = parseTree(spliced(tree.text, splices));
  if (!result || dataOf(result.root) !== dataOf(expected))
    throw new EditError("The way that this part is written does not allow that change here. Make it in the text.");
  return result;
}

/** A file with nothing but comments is taken as one empty document. */
function withDocument({ text, root }: Tree): Tree {
  const node: Node = { ...root, kind: "scalar", isBlock: false, bodyStart: root.end };
  return { text, root: { ...root, entries: [{ key: 0, start: 0, node }] } };
}

function siteOf({ text, root }: Tree, path: Path): Site {
  const node = nodeAt(root, path);
  const alias = path.map((_, index) => nodeAt(root, path.slice(0, index + 1))).find((each) => each?.kind === "alias");
  if (alias)
    throw new EditError(
      `This is the alias *${alias.text}. Edit it where &${alias.text} is, which changes every use of it.`,
    );
  if (!node) throw new EditError("That part is no longer in the text.");
  return { text, node, parent: path.length > 1 ? nodeAt(root, path.slice(0, -1)) : undefined };
}

/** The splices for an edit, and the entries that the holder should have after them. */
function plan(holder: Site, key: string | number, edit: Edit): [Splice[], readonly Entry[]] {
  const { entries, kind } = holder.node;
  const needed = typeof key === "number" ? "list" : "mapping";
  if (kind !== needed && !isEmpty(holder.node))
    throw new EditError(`This is not written as a ${needed}. Change it in the text.`);
  const index = entries.findIndex((entry) => entry.key === key);
  if (edit.does === "insert" || (edit.does === "set" && index < 0)) {
    const entry = { key, start: 0, node: nodeFor(edit.value, holder.node.isBlock || isEmpty(holder.node)) };
    return [adding(holder, key, edit.value), entries.toSpliced(index < 0 ? entries.length : index, 0, entry)];
  }
  const entry = entries[index];
  if (!entry) throw new EditError("That part is no longer in the text.");
  const { node } = entry;
  const site = { text: holder.text, node, parent: holder.node };
  switch (edit.does) {
    case "remove":
      return [removing(holder, entry), entries.toSpliced(index, 1)];
    case "move":
      if (!entries[edit.to]) throw new EditError(`It is already the ${edit.to < 0 ? "first" : "last"}.`);
      return [moving(holder, index, edit.to), entries.toSpliced(index, 1).toSpliced(edit.to, 0, entry)];
    case "retag":
      return [retagging(site, edit.tag), entries.with(index, { ...entry, node: { ...node, tag: edit.tag } })];
    default: {
      const next = { ...nodeFor(edit.value, false), anchor: node.anchor, start: node.start };
      return [replacing(site, edit.value), entries.with(index, { ...entry, node: next })];
    }
  }
}

function nodeFor(value: Fragment, isInBlock: boolean): Node {
  const tree = parseTree(isInBlock ? asItem(value) : `[${inFlow(value)}]`);
  const node = tree && nodeAt(tree.root, [0, 0]);
  if (!node) throw new EditError("That is not a YAML value.");
  return node;
}

function withNode(node: Node, [key, ...rest]: Path, next: Node): Node {
  if (key === undefined) return next;
  const entries = node.entries.map((each) =>
    each.key === key ? { ...each, node: withNode(each.node, rest, next) } : each,
  );
  return { ...node, entries };
}

/** Refuses an edit that changes what an alias refers to. Nodes still have their old offsets, which identify anchors. */
function checkAliases(root: Node): void {
  for (const { node } of root.entries)
    for (const [{ text: name, target: before }, after] of aliasTargets(node)) {
      if (!before || before.start === after?.start) continue;
      throw new EditError(
        after
          ? `That would make the alias *${name} stand for a different &${name}. Rename one of them in the text.`
          : `That would leave the alias *${name} with no &${name} above it. Move the anchor to its first use, in the text.`,
      );
    }
}

/** A tree's data as a string, ignoring layout and empty documents. */
function dataOf(root: Node): string {
  const data = ({ kind, tag, text, entries }: Node): unknown => [
    tag,
    kind === "scalar" || kind === "alias"
      ? kind + text
      : entries.map(({ key, node }) => [kind === "mapping" && key, data(node)]),
  ];
  return JSON.stringify(root.entries.flatMap(({ node }) => (node.entries.length > 0 ? [data(node)] : [])));
}
