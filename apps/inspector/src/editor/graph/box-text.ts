import type { ValueDescription } from "@populace/content";
import { definingFiles, type Named } from "../files/project.js";
import { leadOf, partOf, type Shape, shapeOf, tagName } from "../form/value-types.js";
import { child, type Node, resolved } from "../yaml/tree.js";

/** The text of a box. */
export interface BoxText {
  readonly title: string;
  readonly detail: string;
  /** The prototype that it names. */
  readonly reference?: Named;
}

const shortName = (node: Node): string | undefined => tagName(node)?.replace(/(?<=.{3})(Operator|Precondition)$/, "");

function brief(node: Node): string {
  if (node.kind === "alias") return `*${node.text}`;
  const inner = node.entries.map(({ key, node: each }) =>
    node.kind === "list" ? brief(each) : `${key} ${brief(each)}`,
  );
  return shortName(node) ?? (node.kind === "scalar" ? node.text : inner.join(", "));
}

/** Lists the fields that are neither boxes of their own nor already shown. */
export function detailOf(node: Node, { fields = [] }: Shape, shown: readonly (string | undefined)[]): string {
  const isShown = (key: string | number): boolean =>
    !shown.includes(String(key)) && !fields.some((field) => field.name === key && partOf(field));
  return node.entries.flatMap(({ key, node: value }) => (isShown(key) ? `${key}: ${brief(value)}` : [])).join(" · ");
}

export function boxTextOf(described: ValueDescription, given: Node): BoxText {
  const node = resolved(given);
  const shape = shapeOf(described, node);
  const { value } = shape;
  if (value.type === "tag" && node.tag) return { title: shortName(node) ?? "", detail: detailOf(node, shape, []) };
  if (node.kind !== "mapping") {
    const type =
      value.type === "id" ? value.kinds.find((kind) => definingFiles.value.get(kind)?.has(node.text)) : undefined;
    return { title: brief(node), detail: "", reference: type ? { type, id: node.text } : undefined };
  }
  const lead = leadOf(shape.fields);
  const leading = lead && child(node, lead.name);
  const inner = leading && leading.target !== node ? boxTextOf(lead.value, leading) : undefined;
  const name = lead?.name === "id" ? undefined : resolved(child(node, "name") ?? child(node, "id"))?.text;
  const details = [name && inner?.title, inner?.detail, detailOf(node, shape, [lead?.name, "name", "id"])];
  return {
    title: name ?? inner?.title ?? "",
    detail: details.filter(Boolean).join(" · "),
    reference: inner?.reference,
  };
}
