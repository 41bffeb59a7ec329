import { type Fragment, fragmentOf, inFlow } from "./fragment.js";
import { columnOf, spanOf, spliced } from "./spans.js";
import { type Node, nodeAt, nodesIn, type Path, type Tree } from "./tree.js";

/** Copies a prototype with its comments, for another file. Aliases of anchors outside it are expanded. */
export function copyOf({ text, root }: Tree, path: Path): Fragment {
  const [parent, node] = [nodeAt(root, path.slice(0, -1)), nodeAt(root, path)] as Node[];
  const plain = fragmentOf(node);
  const entry = parent.entries[Number(path.at(-1))];
  if (!parent.isBlock || !node.isBlock || columnOf(text, node.start) !== 2) return plain;
  const { from, to } = spanOf(text, parent, entry);
  const foreign = [...nodesIn(node)].filter(({ target }) => target && target.start < node.start);
  const splices = foreign.map((alias) => ({
    from: alias.start - node.start,
    to: alias.end - node.start,
    insert: inFlow(fragmentOf(alias)),
  }));
  return {
    ...plain,
    above: text.slice(from, entry.start),
    block: spliced(text.slice(node.start, to), splices).replaceAll("\n  ", "\n"),
  };
}
