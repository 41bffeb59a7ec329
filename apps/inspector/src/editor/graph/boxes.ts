import { computed, signal } from "@preact/signals";
import { drafts, fileOf, type Named, prototypesIn } from "../files/project.js";
import { type Part, partOf, prototypeShape, type Shape, shapeOf } from "../form/value-types.js";
import { type Choice, chosen, type Place, root } from "../selection.js";
import { child, type Node, nodeAt, startsWith } from "../yaml/tree.js";
import { type BoxText, boxTextOf, detailOf } from "./box-text.js";

/** Past this many boxes, references stay folded. */
const MAX_BOXES = 400;

/** One node of the graph. */
export interface Box extends Place, BoxText {
  readonly id: string;
  readonly parent?: Box;
  /** The same as `Choice.via`. */
  readonly via?: string;
  readonly node: Node;
  readonly caption: string;
  /** The kind of list item that it is. Undefined for the root. */
  readonly part?: Part;
  /** The ids of the prototypes from the root to the one that it names. This is its key in `folding`. */
  readonly chain: string;
  readonly isUnfolded: boolean;
}

/** The references that the user has unfolded, or folded. */
export const folding = signal<ReadonlyMap<string, boolean>>(new Map());

export function fold({ chain }: Box, isUnfolded: boolean): void {
  folding.value = new Map(folding.value).set(chain, isUnfolded);
}

/** Finds a prototype's node. Returns undefined until its file is open. */
function find(named: Named): (Place & { node: Node }) | undefined {
  const file = fileOf(named) ?? "";
  const tree = drafts.value.get(file)?.tree.value;
  const path = tree && prototypesIn(tree).find(({ type, id }) => type === named.type && id === named.id)?.path;
  const node = tree && path && nodeAt(tree.root, path);
  return path && node && { file, path, node };
}

function addParts(all: Box[], parent: Box, holder: Place & { node: Node; via?: string }, { fields = [] }: Shape): void {
  for (const field of fields) {
    const part = partOf(field);
    const items = child(holder.node, field.name);
    if (!part || items?.kind !== "list") continue;
    for (const [index, { node }] of items.entries.entries()) {
      const boxText = boxTextOf(part.of, node);
      const { reference } = boxText;
      const chain = reference ? `${parent.chain} ${reference.id}` : parent.chain;
      // A goal with a single candidate starts unfolded, as the goal alone says little.
      const isWanted = folding.value.get(chain) ?? (field.name === "candidates" && items.entries.length === 1);
      const box: Box = {
        ...boxText,
        id: `${parent.id}/${holder.node === parent.node ? "" : ">"}${field.name}.${index}`,
        parent,
        file: holder.file,
        path: [...holder.path, field.name, index],
        via: holder.via,
        node,
        part,
        chain,
        // Branches count from 0, as in `why`, the NPC's panel and a plan's traversal record.
        caption: `${part.noun} ${part.noun === "branch" ? index : index + 1}${node.kind === "alias" ? ` · *${node.text}` : ""}`,
        isUnfolded: !!reference && isWanted && all.length < MAX_BOXES,
      };
      all.push(box);
      addParts(all, box, box, shapeOf(part.of, node));
      const target = box.isUnfolded && reference ? find(reference) : undefined;
      if (target) addParts(all, box, { ...target, via: box.id }, prototypeShape(target.node));
    }
  }
}

/** Each box is followed by its children, in their order. */
export const boxes = computed((): Box[] => {
  const place = root.value;
  const tree = place?.path.length === 2 ? drafts.value.get(place.file)?.tree.value : undefined;
  const node = place && tree && nodeAt(tree.root, place.path);
  if (!place || node?.kind !== "mapping") return [];
  const shape = prototypeShape(node);
  const [caption, title] = ["type", "id"].map((name) => child(node, name)?.text ?? "");
  const detail = detailOf(node, shape, ["type", "id"]);
  const top: Box = { ...place, id: "", node, caption, title, detail, chain: title, isUnfolded: false };
  const all = [top];
  addParts(all, top, top, shape);
  return all;
});

/** The innermost box around a place. */
export function boxAt(all: readonly Box[], { file, path, via }: Choice): Box | undefined {
  const around = all.filter((box) => box.file === file && startsWith(path, box.path));
  return around.findLast((box) => box.via === via) ?? around.findLast((box) => box.via === around[0].via);
}

export const chosenBox = computed(() => {
  const choice = chosen.value;
  return (
    choice &&
    (boxAt(boxes.value, choice) ?? boxes.value.find(({ id, file }) => id === choice.via && file === choice.file))
  );
});
