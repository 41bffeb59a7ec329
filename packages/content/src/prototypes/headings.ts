import type { SourceFile } from "../files/source-text.js";
import { locate, textOf } from "../yaml/node.js";
import { readYaml } from "../yaml/yaml-file.js";

export interface Heading {
  readonly type: string;
  readonly id: string;
  /** Of its id. */
  readonly line: number;
}

/** The prototypes of a file, valid or not, in the order that they are written. */
export function headingsOf(file: SourceFile): Heading[] {
  const entries = readYaml(file).documents.flatMap((top) => (top.kind === "list" ? top.items : []));
  return entries.flatMap((entry) => {
    if (entry.kind !== "mapping") return [];
    const idNode = entry.fields.get("id")?.value;
    const [type, id] = [textOf(entry.fields.get("type")?.value), textOf(idNode)];
    return idNode && type !== undefined && id !== undefined ? { type, id, line: locate(idNode).line } : [];
  });
}
