import type { z } from "zod";
import { Diagnostics } from "../diagnostics/diagnostics.js";
import type { YamlNode } from "../yaml/node.js";
import { KeyTable } from "./key-table.js";
import { INVALID, type Reading } from "./reading.js";
import { readObject } from "./schema-reader.js";

/**
 * Whether a file that an earlier release stored means something else by the name of a tag or a component. That release
 * loaded the file, so fields that do not fit the definition were written before the name had one.
 */
export function predatesDefinition(shape: z.ZodRawShape, node: YamlNode, reading: Reading): boolean {
  if (!node.source.storedBy) return false;
  const trial = { ...reading, diagnostics: new Diagnostics(() => true), keys: new KeyTable(), links: [] };
  return readObject(shape, node, trial, "") === INVALID;
}
