import { locate } from "../diagnostics/locations.js";
import type { SourceFile } from "../files/source-text.js";
import { textOf, valueAt } from "../yaml/node.js";
import { readYaml } from "../yaml/yaml-file.js";

export interface Heading {
  readonly type: string;
  readonly id: string;
  /** The line of its id. */
  readonly line: number;
}

/** The prototypes of a file, valid or not, in the order that they are written. */
export function headingsOf(file: SourceFile): Heading[] {
  const entries = readYaml(file).documents.flatMap((top) => (top.kind === "list" ? top.items : []));
  return entries.flatMap((entry) => {
    const idNode = valueAt(entry, "id");
    const [type, id] = [textOf(valueAt(entry, "type")), textOf(idNode)];
    return idNode && type !== undefined && id !== undefined ? { type, id, line: locate(idNode).line } : [];
  });
}
