import type { ValueDescription } from "@populace/content";
import type { Edit } from "../yaml/edits.js";
import { child, type Node, type Path } from "../yaml/tree.js";
import { blankFields, type Offer } from "./offers.js";
import { tagFields } from "./shapes.js";

/** Makes a value another kind of thing. From one tag to another, the fields that both have stay as they are written. */
export function retyping(path: Path, node: Node | undefined, value: ValueDescription, offer: Offer): Edit[] {
  const { fields } = tagFields(value, offer.label);
  if (!node?.tag || !fields) return [{ does: "set", path, value: offer.make() }];
  const lost = node.entries.filter(({ key }) => !fields.some(({ name }) => name === key));
  const gained = blankFields(fields).filter(([name]) => !child(node, name));
  return [
    { does: "retag", path, tag: `!type:${offer.label}` },
    ...gained.map(([name, blank]): Edit => ({ does: "set", path: [...path, name], value: blank })),
    ...lost.map(({ key }): Edit => ({ does: "remove", path: [...path, key] })),
  ];
}
