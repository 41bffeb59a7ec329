import { asItem, type Fragment, inFlow, Refusal } from "./fragment.js";
import { type Splice, spliced } from "./spans.js";
import { adding, moving, removing, replacing, retagging, type Site } from "./splices.js";
import {
  aliasTargets,
  child,
  type Entry,
  isEmpty,
  type Node,
  nodeAt,
  type Path,
  parseTree,
  type Tree,
} from "./tree.js";

/** Each names by `path` the value that it is about. `set` adds a field that is not there. */
export type Edit = { readonly path: Path } & (
  | { readonly does: "set" | "insert"; readonly value: Fragment }
  | { readonly does: "retag"; readonly tag: string }
  | { readonly does: "move"; readonly to: number }
  | { readonly does: "remove" }
);

/** The tree once the edit is spliced into its text. Throws a `Refusal` if the text would say anything else. */
export function edited(given: Tree, edit: Edit): Tree {
  const tree = given.root.entries.length > 0 ? given : withDocument(given);
  const { path } = edit;
  const holder = siteOf(tree, path.slice(0, -1));
  const { splices, entries } = plan(holder, path[path.length - 1], edit);
  const kind = typeof path.at(-1) === "number" ? "list" : "mapping";
  const expected = withNode(tree.root, path.slice(0, -1), { ...holder.node, kind, entries });
  guardAliases(expected);
  const result = parseTree(spliced(tree.text, splices));
  if (!result || gist(result.root) !== gist(expected))
    throw new Refusal("The way that this part is written does not allow that change here. Make it in the text.");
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
    throw new Refusal(
      `This is the alias *${alias.text}. Edit it where &${alias.text} is, which changes every use of it.`,
    );
  if (!node) throw new Refusal("That part is no longer in the text.");
  return { text, node, parent: path.length > 1 ? nodeAt(root, path.slice(0, -1)) : undefined };
}

/** The splices, and the entries that the holder should then have. */
function plan(holder: Site, key: string | number, edit: Edit): { splices: Splice[]; entries: readonly Entry[] } {
  const { entries, kind } = holder.node;
  if (kind !== (typeof key === "number" ? "list" : "mapping") && !isEmpty(holder.node))
    throw new Refusal(
      `This is not written as a ${typeof key === "number" ? "list" : "mapping"}. Change it in the text.`,
    );
  const index = entries.findIndex((entry) => entry.key === key);
  if (edit.does === "insert" || (edit.does === "set" && index < 0)) {
    const entry = { key, start: 0, node: nodeFor(edit.value, holder.node.isBlock || isEmpty(holder.node)) };
    return {
      splices: adding(holder, key, edit.value),
      entries: entries.toSpliced(index < 0 ? entries.length : index, 0, entry),
    };
  }
  const entry = entries[index];
  if (!entry) throw new Refusal("That part is no longer in the text.");
  const { node } = entry;
  const site = { text: holder.text, node, parent: holder.node };
  switch (edit.does) {
    case "remove":
      return { splices: removing(holder, entry), entries: entries.toSpliced(index, 1) };
    case "move":
      if (!entries[edit.to]) throw new Refusal(`It is already the ${edit.to < 0 ? "first" : "last"}.`);
      return {
        splices: moving(holder, index, edit.to),
        entries: entries.toSpliced(index, 1).toSpliced(edit.to, 0, entry),
      };
    case "retag":
      return {
        splices: retagging(site, edit.tag),
        entries: entries.with(index, { ...entry, node: { ...node, tag: edit.tag } }),
      };
    default: {
      const next = { ...nodeFor(edit.value, false), anchor: node.anchor, start: node.start };
      return { splices: replacing(site, edit.value), entries: entries.with(index, { ...entry, node: next }) };
    }
  }
}

function nodeFor(value: Fragment, isInBlock: boolean): Node {
  const tree = parseTree(isInBlock ? asItem(value) : `[${inFlow(value)}]`);
  const node = tree && nodeAt(tree.root, [0, 0]);
  if (!node) throw new Refusal("That is not a YAML value.");
  return node;
}

function withNode(node: Node, [key, ...rest]: Path, next: Node): Node {
  if (key === undefined) return next;
  const inner = child(node, key);
  return {
    ...node,
    entries: node.entries.map((entry) =>
      entry.node === inner ? { ...entry, node: withNode(inner, rest, next) } : entry,
    ),
  };
}

/** Nodes keep their old offsets here, which tells an anchor from another of its name. */
function guardAliases(root: Node): void {
  for (const { node } of root.entries)
    for (const [{ text: name, target: before }, after] of aliasTargets(node)) {
      if (!before || before.start === after?.start) continue;
      throw new Refusal(
        after
          ? `That would make the alias *${name} stand for a different &${name}. Rename one of them in the text.`
          : `That would leave the alias *${name} with no &${name} above it. Move the anchor to its first use, in the text.`,
      );
    }
}

/** What a tree says, whatever its layout. A document with nothing in it is left out. */
function gist(root: Node): string {
  const said = ({ kind, tag, text, entries }: Node): unknown => [
    tag,
    kind === "scalar" || kind === "alias"
      ? kind + text
      : entries.map(({ key, node }) => [kind === "mapping" && key, said(node)]),
  ];
  return JSON.stringify(root.entries.flatMap(({ node }) => (node.entries.length > 0 ? [said(node)] : [])));
}
