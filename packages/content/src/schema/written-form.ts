import type { z } from "zod";
import { booleanOf, isEmpty, numberOf, plainValue, textOf, type YamlNode } from "../yaml/node.js";
import type { Reading } from "./reading.js";
import { coreOf, definitionOf, ruleOf, type Schema, shapeOf } from "./schema-anatomy.js";
import { chosen } from "./schema-reader.js";

/** The known fields that the author gave in a valid node, as JSON: no defaults, and names rather than slots. */
export function writtenFields(shape: z.ZodRawShape, node: YamlNode, reading: Reading): Record<string, unknown> {
  if (node.kind !== "mapping") return {};
  const given = [...node.fields].filter(([name, { value }]) => Object.hasOwn(shape, name) && !isEmpty(value));
  return Object.fromEntries(given.map(([name, { value }]) => [name, writtenValue(shape[name], value, reading)]));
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
  if (definition.type === "array" && node.kind === "list") {
    return node.items.map((item) => writtenValue(definition.element, item, reading));
  }
  if (definition.type === "tuple" && node.kind === "list") {
    return node.items.map((item, index) => writtenValue(definition.items[index] ?? definition.rest, item, reading));
  }
  if (definition.type === "record" && node.kind === "mapping") {
    const fields = [...node.fields].map(([name, { value }]) => [
      name,
      writtenValue(definition.valueType, value, reading),
    ]);
    return Object.fromEntries(fields);
  }
  return ruleOf(core)?.written?.(node, reading) ?? plainValue(node);
}
