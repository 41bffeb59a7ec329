import type { ValueDescription } from "@populace/content";
import { homes, type Named } from "../files/project.js";
import { leadOf, partOf, type Shape, shapeOf, tagName } from "../form/shapes.js";
import { child, type Node, resolved } from "../yaml/tree.js";

/** What a box says of a value. */
export interface Wording {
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

/** The fields that are not boxes of their own. */
export function detailOf(node: Node, { fields = [] }: Shape, said: readonly (string | undefined)[]): string {
  const isShown = (key: string | number): boolean =>
    !said.includes(String(key)) && !fields.some((field) => field.name === key && partOf(field));
  return node.entries.flatMap(({ key, node: value }) => (isShown(key) ? `${key}: ${brief(value)}` : [])).join(" · ");
}

export function wordingOf(described: ValueDescription, given: Node): Wording {
  const node = resolved(given);
  const shape = shapeOf(described, node);
  const { value } = shape;
  if (value.type === "tag" && node.tag) return { title: shortName(node) ?? "", detail: detailOf(node, shape, []) };
  if (node.kind !== "mapping") {
    const type = value.type === "id" ? value.kinds.find((kind) => homes.value.get(kind)?.has(node.text)) : undefined;
    return { title: brief(node), detail: "", reference: type ? { type, id: node.text } : undefined };
  }
  const lead = leadOf(shape.fields);
  const leading = lead && child(node, lead.name);
  const inner = leading && leading.target !== node ? wordingOf(lead.value, leading) : undefined;
  const name = lead?.name === "id" ? undefined : resolved(child(node, "name") ?? child(node, "id"))?.text;
  const details = [name && inner?.title, inner?.detail, detailOf(node, shape, [lead?.name, "name", "id"])];
  return {
    title: name ?? inner?.title ?? "",
    detail: details.filter(Boolean).join(" · "),
    reference: inner?.reference,
  };
}
