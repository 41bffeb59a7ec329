import {
  bareMap,
  type Diagnostics,
  Fault,
  type MapContents,
  type MapRequest,
  type Point,
  quote,
  type SourceText,
  WALL,
} from "@populace/content";
import { placeDoor } from "./doors.js";
import { attempt, COUNT, type Element, numberAt, word } from "./files/element.js";
import { LinkedFiles, readTiledFile } from "./files/tiled-files.js";
import { extentOf, readLayers } from "./layers.js";
import { type MapObject, ObjectReader } from "./objects.js";
import { readPortals } from "./portals.js";
import { OUR_CLASSES, Project } from "./project.js";
import { property } from "./properties.js";
import { Scene } from "./scene.js";
import { readSpawns } from "./spawns.js";
import { readTilesets } from "./tilesets.js";
import { Canvas } from "./walls/canvas.js";
import { paintTileLayers } from "./walls/tile-layers.js";
import { findWallLayers, isTileLayer, wallLayersHint } from "./walls/wall-layers.js";
import { obstaclesOf } from "./walls/wall-objects.js";
import { PaintBudget, paintShapes } from "./walls/wall-shapes.js";
import { WallRules } from "./walls/walls.js";

export function readTiledMap(source: SourceText, options: MapRequest, to: Diagnostics): MapContents | undefined {
  return attempt(to, "error", () => readContents(readTiledFile(source, "map"), options, to));
}

/** All sizes are checked before any tile is decoded. */
function readContents(map: Element, options: MapRequest, diagnostics: Diagnostics): MapContents {
  const { files, placement, walls, legend, taken } = options;
  checkOrientation(map);
  const tileSize: Point = [numberAt(map, "tilewidth", COUNT), numberAt(map, "tileheight", COUNT)];
  const layers = readLayers(map, tileSize);
  const extent = extentOf(map, layers);
  const frame = { tileSize, extent };
  const linked = new LinkedFiles(files);
  const project = new Project(map.source.path, linked);
  const wallLayers = findWallLayers(layers, walls, project, diagnostics);
  const tilesets = readTilesets(map, linked);
  const objects = new ObjectReader(linked, project);
  const rules = new WallRules(wallLayers, legend, project, objects, diagnostics);
  const scene = new Scene(objects.readLayers(layers, tilesets), frame, placement, diagnostics);
  reportLostTemplates(scene.objects, rules, diagnostics);

  const canvas = new Canvas(extent);
  const budget = new PaintBudget();
  const characters = rules.tileCharacters(tilesets);
  paintTileLayers(layers, { tilesets, characters, rules, frame, canvas, budget }, diagnostics);
  paintShapes(obstaclesOf(scene, rules), canvas, budget);
  const marksWalls =
    canvas.palette.includes(WALL) || [...characters.values()].some(({ character }) => character === WALL);
  // Not for a map that is read without a world, since a world may still name its wall layers.
  if (legend !== undefined && wallLayers.walls.size === 0 && !marksWalls) {
    const hint = `give its grid the field "walls": ${wallLayersHint(layers)}`;
    diagnostics.warn(map, "nothing in this map marks a wall", hint);
  }

  const paintDoor = (door: MapObject) => placeDoor(door, scene.shape(door), canvas, diagnostics);
  const doors = scene.ofClass("door").flatMap((door) => attempt(diagnostics, "warn", () => paintDoor(door)) ?? []);
  return {
    grid: bareMap({ ...canvas, at: map.source.locate(0) }, placement).grid,
    spawn: readSpawns(scene, project, taken?.spawns ?? new Set()),
    portals: readPortals(scene, project, canvas, taken?.portals ?? new Set()),
    sources: [map.source.path, ...linked.paths],
    tiled: {
      firstTile: [extent.x, extent.y],
      tileLayers: layers.filter(isTileLayer).map(({ path }) => path),
      wallLayers: [...wallLayers.walls].map(({ path }) => path),
      doors,
      ignoredObjects: scene.objects.length - scene.used.size,
    },
  };
}

/** A template that cannot be read is an error if one of its objects is ours, and otherwise a warning. */
function reportLostTemplates(objects: readonly MapObject[], rules: WallRules, diagnostics: Diagnostics): void {
  const isOurs = (object: MapObject): boolean =>
    OUR_CLASSES.includes(object.class) || !!property(object.properties, "proto") || !!rules.objectCharacter(object);
  const needed = new Map<Fault, boolean>();
  for (const object of objects)
    if (object.templateFault) needed.set(object.templateFault, needed.get(object.templateFault) || isOurs(object));
  for (const [fault, isNeeded] of needed) diagnostics.report([fault], isNeeded ? "error" : "warn");
}

function checkOrientation(map: Element): void {
  const orientation = map.attribute("orientation");
  if (orientation === undefined || word(orientation) === "orthogonal") return;
  const message = `maps of the orientation ${quote(orientation.text)} are not supported`;
  throw new Fault(orientation, message, 'expected "orthogonal"');
}
