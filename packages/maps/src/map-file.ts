import {
  bareMap,
  type Diagnostics,
  decode,
  type Files,
  type GridDefinition,
  ignoreWalls,
  type MapContents,
  type MapRequest,
  memoryFiles,
  readWorldFile,
  type SourceFile,
  startOfFile,
  type WorldDefinition,
} from "@populace/content";
import { readMesh } from "./meshes/mesh-file.js";
import { readMovingAiMap } from "./moving-ai.js";
import { readTiledMap } from "./tiled/tiled-map.js";

export interface MapOptions {
  /** Where a Tiled map's tilesets, templates and project file are found. */
  readonly files?: Files;
  /** The layer or layers of a Tiled map that hold its walls. */
  readonly walls?: string | readonly string[];
}

const TILED_NAME = /\.(?:tm[jx]|json)$/i;
const TILED_START = /^\s*[<{]/;
const AT_ORIGIN = { id: "map", origin: [0, 0], rotation: 0 } as const;

/** Tells the format by the file's name or its first character. */
function readAnyFormat(file: SourceFile, request: MapRequest, to: Diagnostics): MapContents | undefined {
  const source = decode(file, to);
  if (source === undefined) return undefined;
  if (TILED_NAME.test(file.path) || TILED_START.test(source.text)) return readTiledMap(source, request, to);
  if (request.walls !== undefined) ignoreWalls(request.walls[0].at, to);
  const tiles = readMovingAiMap(source, to);
  return tiles && bareMap({ ...tiles, at: source.locate(0) }, request.placement, [file.path]);
}

/** Reads a world file, and the map files that its grids and meshes name. */
export function readWorld(source: SourceFile, files: Files, diagnostics: Diagnostics): WorldDefinition | undefined {
  return readWorldFile(source, files, diagnostics, readAnyFormat, readMesh);
}

/** Reads a map file as one grid called "map", at the origin. */
export function readMap(source: SourceFile, to: Diagnostics, options?: MapOptions): GridDefinition | undefined {
  return readMapContents(source, to, options)?.grid;
}

/** Like `readMap`, with the map's spawns and portals. */
export function readMapContents(
  source: SourceFile,
  to: Diagnostics,
  options: MapOptions = {},
): MapContents | undefined {
  const { files = memoryFiles({}), walls = [] } = options;
  const choices = [walls].flat().map((name) => ({ name, at: startOfFile(source.path) }));
  return readAnyFormat(source, { files, walls: choices.length > 0 ? choices : undefined, placement: AT_ORIGIN }, to);
}
