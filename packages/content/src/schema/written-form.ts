import type { z } from "zod";
import { booleanOf, isEmpty, numberOf, plainValue, textOf, type YamlNode } from "../yaml/node.js";
import { coreOf, definitionOf, ruleOf, type Schema, shapeOf } from "./introspection.js";
import type { Reading } from "./reading.js";
import { chosen, itemSchema } from "./schema-reader.js";

/** The known fields that the author gave in a valid node, as JSON: no defaults, and names rather than slots. */
export function writtenFields(shape: z.ZodRawShape, node: YamlNode, reading: Reading): Record<string, unknown> {
  if (node.kind !== "mapping") return {};
  const written: Record<string, unknown> = {};
  node.fields.forEach(({ value }, name) => {
    if (Object.hasOwn(shape, name) && !isEmpty(value)) written[name] = writtenValue(shape[name], value, reading);
  });
  return written;
}

function writtenValue(schema: Schema, node: YamlNode, reading: Reading): unknown {
  if (isEmpty(node)) return null;
  const core = coreOf(schema);
  const definition = definitionOf(core);
  const shape = shapeOf(core);
  if (shape !== undefined) return writtenFields(shape, node, reading);
  if (definition.type === "number") return numberOf(node);
  if (definition.type === "boolean") return booleanOf(node);
  if (definition.type === "string") return textOf(node) ?? "";
  if (definition.type === "enum" || definition.type === "literal") return chosen(core, node);
  if ((definition.type === "array" || definition.type === "tuple") && node.kind === "list")
    return node.items.map((item, index) => writtenValue(itemSchema(core, index), item, reading));
  if (definition.type === "record" && node.kind === "mapping") {
    const written = (value: YamlNode) => writtenValue(definition.valueType, value, reading);
    return Object.fromEntries([...node.fields].map(([name, { value }]) => [name, written(value)]));
  }
  return ruleOf(core)?.written?.(node, reading) ?? plainValue(node);
}
