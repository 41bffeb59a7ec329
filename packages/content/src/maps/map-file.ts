import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Files, memoryFiles } from "../files/files.js";
import { type SourceFile, startOfFile } from "../files/source-text.js";
import type { MapContents } from "./map-contents.js";
import { readPlacedMap } from "./map-formats.js";
import type { GridDefinition } from "./tile-grid.js";

export { encloses } from "./outline.js";

export interface MapOptions {
  /** Where a Tiled map's tilesets, templates and project file are found. */
  readonly files?: Files;
  /** The layer or layers of a Tiled map that hold its walls. */
  readonly walls?: string | readonly string[];
}

const AT_ORIGIN = { id: "map", origin: [0, 0], rotation: 0 } as const;

/** Reads a map file as one grid called "map", at the origin. */
export function readMap(
  source: SourceFile,
  diagnostics: Diagnostics,
  options?: MapOptions,
): GridDefinition | undefined {
  return readMapContents(source, diagnostics, options)?.grid;
}

/** Like `readMap`, with what stands on the map. */
export function readMapContents(
  source: SourceFile,
  diagnostics: Diagnostics,
  { files = memoryFiles({}), walls: names = [] }: MapOptions = {},
): MapContents | undefined {
  const choices = [names].flat().map((name) => ({ name, at: startOfFile(source.path) }));
  const walls = choices.length > 0 ? choices : undefined;
  return readPlacedMap(source, { files, walls, placement: AT_ORIGIN }, diagnostics);
}
