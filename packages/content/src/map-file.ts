import type { Diagnostics } from "./diagnostics.js";
import { type Files, memoryFiles } from "./files.js";
import { readPlacedMap } from "./map-formats.js";
import type { Point } from "./outline.js";
import { type SourceFile, startOfFile } from "./source-text.js";
import type { GridDefinition } from "./tile-grid.js";
import type { PortalDefinition } from "./world-file.js";
import type { SpawnDefinition } from "./world-spawns.js";

export { encloses } from "./outline.js";

/** What a map file adds to a world. */
export interface MapContents {
  readonly grid: GridDefinition;
  readonly spawn: readonly SpawnDefinition[];
  readonly portals: readonly PortalDefinition[];
  /** The map's own path, then those of its tilesets, templates and project files. */
  readonly sources: readonly string[];
  /** How a Tiled map was read. */
  readonly tiled?: {
    /** Which of Tiled's tiles is the grid's first. Only in an infinite map is it not (0, 0). */
    readonly firstTile: Point;
    readonly tileLayers: readonly string[];
    readonly wallLayers: readonly string[];
    /** The tiles that objects made doors of. */
    readonly doors: readonly Point[];
    readonly ignoredObjects: number;
  };
}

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
