import { type Diagnostics, readMap, type SourceFile } from "@populace/content";

/** Validates a map file by itself. */
export function checkMap(source: SourceFile, diagnostics: Diagnostics): void {
  readMap(source, diagnostics);
}
