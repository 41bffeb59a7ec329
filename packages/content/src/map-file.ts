import type { Diagnostics, Location } from "./diagnostics.js";
import { readMovingAiMap } from "./moving-ai.js";
import { type SourceFile, startOfFile } from "./source-text.js";
import type { GridDefinition } from "./tile-grid.js";

/** Reads a map file as one grid called "map", at the origin. */
export function readMap(source: SourceFile, diagnostics: Diagnostics): GridDefinition | undefined {
  const supported = checkMapFormat(source.path, startOfFile(source.path), diagnostics);
  return supported ? readMovingAiMap(source, diagnostics) : undefined;
}

export function checkMapFormat(path: string, at: Location, diagnostics: Diagnostics): boolean {
  const tiled = /\.tm[jx]$/i.exec(path)?.[0];
  if (tiled === undefined) return true;
  diagnostics.error(at, `Tiled maps (${tiled}) are not supported`, 'use a Moving AI .map file, or a world\'s "tiles"');
  return false;
}
