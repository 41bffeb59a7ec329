import type { Diagnostics, Location } from "../diagnostics/diagnostics.js";
import { decode, type SourceFile } from "../files/source-text.js";
import { readTiledMap, type TiledOptions } from "../tiled/tiled-map.js";
import type { MapContents } from "./map-contents.js";
import { readMovingAiMap } from "./moving-ai.js";

const TILED_NAME = /\.(?:tm[jx]|json)$/i;
const TILED_START = /^\s*[<{]/;

/** Reads a map of any format, with its objects where the grid's placement puts them. */
export function readPlacedMap(file: SourceFile, options: TiledOptions, to: Diagnostics): MapContents | undefined {
  const source = decode(file, to);
  if (source === undefined) return undefined;
  if (TILED_NAME.test(file.path) || TILED_START.test(source.text)) return readTiledMap(source, options, to);
  if (options.walls !== undefined) ignoreWalls(options.walls[0].at, to);
  const grid = readMovingAiMap(source, to);
  return grid && { grid: { ...grid, ...options.placement }, spawn: [], portals: [], sources: [file.path] };
}

export function ignoreWalls(at: Location, diagnostics: Diagnostics): void {
  diagnostics.warn(at, '"walls" is ignored here', "it names a layer of a Tiled map");
}
