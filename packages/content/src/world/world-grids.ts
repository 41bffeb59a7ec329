import type { PointTuple } from "@populace/core";
import { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, locate } from "../diagnostics/locations.js";
import { quote } from "../diagnostics/wording.js";
import { type Files, readNamedFile } from "../files/files.js";
import { LIMITS } from "../limits.js";
import { fieldSchema } from "../schema/introspection.js";
import { INVALID, type Reading, refuse, reject } from "../schema/reading.js";
import { read } from "../schema/schema-reader.js";
import { type MappingNode, oneOrMany, type YamlNode } from "../yaml/node.js";
import type { MapContents, MapReader, MapRequest, Placement, WallChoice } from "./map-contents.js";
import { readTileBlock } from "./tile-block.js";
import { type LegendEntry, REDEFINABLE_TILE, TILE_CHARACTERS, type Tiles } from "./tile-grid.js";
import { name, point, readSection, type Section, uniqueNames } from "./world-section.js";

const LEGEND = "a mapping of tile characters to entities";

const legend = fieldSchema<ReadonlyMap<string, LegendEntry>>({
  expected: LEGEND,
  fallback: () => new Map(),
  read(node, reading, label) {
    if (node.kind !== "mapping") return refuse(node, reading, label, `expected ${LEGEND}`);
    if (node.fields.size <= LIMITS.legendEntries) return readLegend(node, reading);
    return reject(reading, node, "this legend is too long", `the limit is ${LIMITS.legendEntries} entries`);
  },
});

export const GRID = {
  id: name.optional(),
  tiles: z.unknown(),
  file: name.optional(),
  walls: z.union([name, z.array(name).min(1)]).optional(),
  origin: point.default([0, 0]),
  rotation: z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate).default(0),
  legend,
};

/** The grids whose tiles and place could be read, each with what its map file puts on it. */
export function readGrids(
  nodes: readonly YamlNode[],
  files: Files,
  reading: Reading,
  readMap: MapReader,
): MapContents[] {
  const maps: MapContents[] = [];
  const claim = uniqueNames("grids", reading.diagnostics);
  const taken = { spawns: new Set<string>(), portals: new Set<string>() };
  let area = 0;
  for (const [index, node] of nodes.entries()) {
    const grid = readSection(GRID, node, reading, "a grid");
    if (grid === undefined || node.kind !== "mapping") continue;
    const { id = `grid${index + 1}`, origin, rotation, legend } = grid.values;
    const at = grid.place("id");
    claim(id, at);
    const [x, y, z = 0] = origin ?? [0, 0];
    const placement: Placement = { id, origin: [x, y], rotation: rotation ?? 0 };
    const read =
      legend && readContents(grid, node, { files, placement, legend: [...legend.keys()], taken }, reading, readMap);
    if (read === undefined || legend === undefined) continue;
    for (const { name } of read.spawn) if (name !== undefined) taken.spawns.add(name);
    for (const { id } of read.portals) taken.portals.add(id);
    area += read.grid.width * read.grid.height;
    if (area > LIMITS.worldTiles) {
      const hint = `the limit is ${LIMITS.worldTiles} in all its grids`;
      reading.diagnostics.error(at, "this world has too many tiles", hint);
      break;
    }
    if (origin && rotation !== undefined) maps.push(onStorey({ ...read, grid: { ...read.grid, at, legend } }, z));
  }
  return maps;
}

/** A map file is flat, so all its points lie at the height of its grid. */
function onStorey(map: MapContents, z: number): MapContents {
  const lift = ([x, y, own = z]: PointTuple): PointTuple => [x, y, own];
  return {
    ...map,
    grid: { ...map.grid, z },
    spawn: map.spawn.map((spawn) => ({
      ...spawn,
      ...(spawn.position ? { position: lift(spawn.position) } : { z }),
      blackboard: spawn.blackboard.map((entry) =>
        typeof entry.value === "object" ? { ...entry, value: lift(entry.value) } : entry,
      ),
    })),
    portals: map.portals.map((portal) => ({
      ...portal,
      from: lift(portal.from),
      to: portal.world === undefined ? lift(portal.to) : portal.to,
    })),
  };
}

function readContents(
  grid: Section<typeof GRID>,
  node: MappingNode,
  options: Required<Omit<MapRequest, "walls">>,
  { diagnostics }: Reading,
  readMap: MapReader,
): MapContents | undefined {
  const { files, placement, legend } = options;
  const block = node.fields.get("tiles");
  const file = grid.given("file");
  if (block !== undefined && file !== undefined)
    return diagnostics.error(file.key, 'a grid cannot have both "tiles" and "file"', "remove one of them");
  const walls = wallChoices(grid);
  if (block !== undefined) {
    if (walls !== undefined) ignoreWalls(grid.place("walls"), diagnostics);
    const tiles = readTileBlock(block, legend, diagnostics);
    return tiles && bareMap({ ...tiles, at: grid.at }, placement);
  }
  if (file === undefined) {
    diagnostics.error(grid.at, 'a grid needs the field "tiles" or "file"', 'write "tiles: |", and the rows below it');
  }
  if (grid.values.file === undefined || (grid.given("walls") && walls === undefined)) return undefined;
  const at = grid.place("file");
  const path = files.resolve(at.file, grid.values.file);
  const source = readNamedFile(files, path, at, diagnostics);
  return source && readMap(source, { ...options, walls }, diagnostics);
}

export function ignoreWalls(at: Location, diagnostics: Diagnostics): void {
  diagnostics.warn(at, '"walls" is ignored here', "it names a layer of a Tiled map");
}

/** A map that holds only tiles. */
export function bareMap(tiles: Tiles & { at: Location }, placement: Placement, sources: string[] = []): MapContents {
  return { grid: { ...placement, ...tiles, legend: new Map() }, spawn: [], portals: [], sources };
}

function wallChoices(grid: Section<typeof GRID>): WallChoice[] | undefined {
  const node = grid.given("walls")?.value;
  if (node === undefined || grid.values.walls === undefined) return undefined;
  const nodes = oneOrMany(node);
  return [grid.values.walls].flat().map((name, index) => ({ name, at: locate(nodes[index]) }));
}

/** A character with invalid entities is kept with none, so that each of its tiles is not reported as well. */
function readLegend(node: MappingNode, reading: Reading): Map<string, LegendEntry> {
  const entries = new Map<string, LegendEntry>();
  for (const [character, { key, value }] of node.fields) {
    const ids = oneOrMany(value).map((id) => read(name, id, reading, "an entity's id"));
    if ([...character].length !== 1 || character === "\n") {
      reading.diagnostics.error(key, `${quote(character)} cannot be a tile`, "expected a single character");
    } else if (TILE_CHARACTERS.includes(character) && character !== REDEFINABLE_TILE) {
      const hint = `choose a character that is not in ${quote(TILE_CHARACTERS)}`;
      reading.diagnostics.error(key, `${quote(character)} is a built-in tile`, hint);
    } else entries.set(character, { prototypes: ids.filter((id) => id !== INVALID), at: locate(value) });
  }
  return entries;
}
