import { LIMITS } from "../limits.js";
import { typeName, type YamlNode } from "../yaml/node.js";

const TAG = "CreateVariants";

/**
 * Space Station 14 writes several prototypes as one, with `id: !type:CreateVariants { values: [A, B] }`. Each takes its
 * own place in every such list. Any other entry is its only variant.
 */
export function variantsOf(entry: YamlNode): YamlNode[] {
  const ids = entry.kind === "mapping" ? choicesIn(entry.fields.get("id")?.value) : undefined;
  return ids && ids.length <= LIMITS.variants ? ids.map((_, index) => variant(entry, index)) : [entry];
}

function choicesIn(node: YamlNode | undefined): readonly YamlNode[] | undefined {
  const values = node?.kind === "mapping" && typeName(node.tag) === TAG ? node.fields.get("values")?.value : undefined;
  return values?.kind === "list" ? values.items : undefined;
}

function variant(node: YamlNode, index: number): YamlNode {
  const chosen = choicesIn(node)?.[index];
  if (chosen !== undefined || node.kind === "scalar") return chosen ?? node;
  if (node.kind === "list") return { ...node, items: node.items.map((item) => variant(item, index)) };
  const fields = [...node.fields].map(
    ([name, { key, value }]) => [name, { key, value: variant(value, index) }] as const,
  );
  return { ...node, fields: new Map(fields) };
}
