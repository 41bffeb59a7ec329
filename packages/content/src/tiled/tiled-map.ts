import type { Diagnostics } from "../diagnostics.js";
import type { Files } from "../files.js";
import type { MapContents } from "../map-file.js";
import type { Point } from "../outline.js";
import type { SourceText } from "../source-text.js";
import { quote } from "../wording.js";
import { locate } from "../yaml-node.js";
import { Canvas, paintLayers, tileCharacters, WALL } from "./canvas.js";
import { placeDoor } from "./doors.js";
import { attempt, COUNT, type Element, Fault, numberAt, word } from "./element.js";
import { extentOf, readLayers } from "./layers.js";
import { readObjects } from "./objects.js";
import { readPortals } from "./portals.js";
import { type Placement, Scene } from "./scene.js";
import { readSpawns } from "./spawns.js";
import { LinkedFiles, readTiledFile } from "./tiled-files.js";
import { readTilesets } from "./tilesets.js";
import { paintWallShapes } from "./wall-shapes.js";
import { findWallLayers, isTileLayer, type WallChoice, wallLayersHint } from "./walls.js";

export interface TiledOptions {
  readonly files: Files;
  readonly placement: Placement;
  readonly walls?: readonly WallChoice[];
  /** The characters of the grid's legend, when there is a world. */
  readonly legend?: readonly string[];
}

export function readTiledMap(source: SourceText, options: TiledOptions, to: Diagnostics): MapContents | undefined {
  return attempt(to, "error", () => readContents(readTiledFile(source, "map"), options, to));
}

/** All sizes are checked before any tile is decoded. */
function readContents(map: Element, options: TiledOptions, diagnostics: Diagnostics): MapContents {
  const { files, placement, walls, legend } = options;
  checkOrientation(map);
  const tileSize: Point = [numberAt(map, "tilewidth", COUNT), numberAt(map, "tileheight", COUNT)];
  const layers = readLayers(map, tileSize);
  const extent = extentOf(map, layers);
  const wallLayers = findWallLayers(layers, walls);
  const linked = new LinkedFiles(files);
  const tilesets = readTilesets(map, linked);

  const canvas = new Canvas(extent);
  const characters = tileCharacters(tilesets, { marks: walls === undefined, legend }, diagnostics);
  paintLayers(canvas, layers, wallLayers, characters, diagnostics);
  // Read by itself, a map may yet have its walls named by a world.
  if (legend !== undefined && wallLayers.size === 0 && ![...characters.values()].includes(WALL)) {
    const hint = `give its grid the field "walls": ${wallLayersHint(layers)}`;
    diagnostics.warn(locate(map), "nothing in this map marks a wall", hint);
  }

  const scene = new Scene(
    readObjects(layers, tilesets, linked, diagnostics),
    { tileSize, extent },
    placement,
    diagnostics,
  );
  paintWallShapes(scene, wallLayers, canvas);
  const doors = scene
    .ofClass("door")
    .flatMap(
      (door) => attempt(diagnostics, "warn", () => placeDoor(door, scene.shape(door), canvas, diagnostics)) ?? [],
    );
  const { width, height, tiles, palette } = canvas;
  return {
    grid: { ...placement, at: map.source.locate(0), width, height, tiles, palette, legend: new Map() },
    spawn: readSpawns(scene),
    portals: readPortals(scene, canvas),
    sources: [map.source.path, ...linked.paths],
    tiled: {
      firstTile: [extent.x, extent.y],
      tileLayers: layers.filter(isTileLayer).map(({ path }) => path),
      wallLayers: [...wallLayers].map(({ path }) => path),
      doors,
      ignoredObjects: scene.objects.length - scene.used.size,
    },
  };
}

function checkOrientation(map: Element): void {
  const orientation = map.attribute("orientation");
  if (orientation === undefined || word(orientation) === "orthogonal") return;
  const message = `maps of the orientation ${quote(orientation.text)} are not supported`;
  throw new Fault(locate(orientation), message, 'expected "orthogonal"');
}
