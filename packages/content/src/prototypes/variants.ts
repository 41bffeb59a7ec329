import { LIMITS } from "../limits.js";
import { type Field, typeName, valueAt, type YamlNode } from "../yaml/node.js";

const TAG = "CreateVariants";

/**
 * Space Station 14 writes several prototypes as one, with `id: !type:CreateVariants { values: [A, B] }`. The nth
 * variant takes the nth value of every such list. Any other entry is returned as it is.
 */
export function variantsOf(entry: YamlNode): YamlNode[] {
  const ids = choicesIn(valueAt(entry, "id"));
  return ids && ids.length <= LIMITS.variants ? ids.map((_, index) => variant(entry, index)) : [entry];
}

function choicesIn(node: YamlNode | undefined): readonly YamlNode[] | undefined {
  const values = typeName(node?.tag) === TAG ? valueAt(node, "values") : undefined;
  return values?.kind === "list" ? values.items : undefined;
}

function variant(node: YamlNode, index: number): YamlNode {
  const chosen = choicesIn(node)?.[index];
  if (chosen !== undefined || node.kind === "scalar") return chosen ?? node;
  if (node.kind === "list") return { ...node, items: node.items.map((item) => variant(item, index)) };
  const pick = ({ key, value }: Field): Field => ({ key, value: variant(value, index) });
  return { ...node, fields: new Map([...node.fields].map(([name, field]) => [name, pick(field)])) };
}
