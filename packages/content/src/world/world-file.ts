import { MAX_CAPACITY } from "@populace/core";
import { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, locate, startOfFile } from "../diagnostics/locations.js";
import type { Files, NamedPath } from "../files/files.js";
import type { SourceFile } from "../files/source-text.js";
import { INVALID, type Reading, scratchReading } from "../schema/reading.js";
import { read } from "../schema/schema-reader.js";
import { oneOrMany, type YamlNode } from "../yaml/node.js";
import { readYaml } from "../yaml/yaml-file.js";
import type { MapReader, PortalDefinition } from "./map-contents.js";
import type { GridDefinition } from "./tile-grid.js";
import { readScenario, SCENARIO, type Scenario } from "./world-expect.js";
import { GRID, readGrids } from "./world-grids.js";
import { LINK, readLinks } from "./world-links.js";
import { linksOf, MESH, type MeshDefinition, type MeshReader, readMeshes } from "./world-meshes.js";
import { type ClaimName, entries, name, point, readSection, type Section, uniqueNames } from "./world-section.js";
import { readSpawns, SPAWN, type SpawnDefinition } from "./world-spawns.js";

export interface ScriptLine {
  readonly time: number;
  readonly run: string;
  /** The location of `run`'s value. */
  readonly at: Location;
}

export interface WorldDefinition {
  readonly file: string;
  /** The paths that were read or looked for: its own, then maps, tilesets and templates. Not its prototypes. */
  readonly sources?: readonly string[];
  /** A save to continue from. Its seed is kept unless the world file gives one. */
  readonly start?: { readonly path: string; readonly at: Location; readonly keepsSeed: boolean };
  readonly seed: number;
  readonly tickRate: number;
  readonly capacity?: number;
  /** Already resolved against the world's file. */
  readonly prototypes: readonly Required<NamedPath>[];
  readonly grids: readonly GridDefinition[];
  readonly meshes: readonly MeshDefinition[];
  /** Set when a grid or a mesh was left out because of errors. Points must then not be reported as off the map. */
  readonly gridsMissing?: boolean;
  /** Links too. */
  readonly portals: readonly PortalDefinition[];
  readonly spawn: readonly SpawnDefinition[];
  /** By time; lines of one time keep their order. */
  readonly script: readonly ScriptLine[];
  /** Set for a world with an `expect` list. */
  readonly scenario?: Scenario;
}

const DEFAULT_TICK_RATE = 30;

const PORTAL = {
  id: name.optional(),
  from: point,
  to: point,
  world: name.optional().describe("Another world of a cluster, in which `to` lies. Such a portal is one-way."),
};
const SCRIPT_LINE = { time: z.number().min(0), run: name };
export const WORLD = {
  seed: z.number().int().optional(),
  tickRate: z.number().min(1).max(1000).optional(),
  capacity: z.number().int().min(1).max(MAX_CAPACITY).optional(),
  prototypes: z.unknown(),
  start: name.optional().describe("A save to carry on from, in place of `grids`, `portals` and `spawn`."),
  grids: entries("a list of grids", GRID)
    .refine((grids) => grids.length > 0, "expected at least one grid")
    .optional(),
  meshes: entries("a list of meshes", MESH)
    .refine((meshes) => meshes.length > 0, "expected at least one mesh")
    .optional(),
  portals: entries("a list of portals", PORTAL).optional(),
  links: entries("a list of links", LINK).optional(),
  spawn: entries("a list of spawns", SPAWN).optional(),
  script: entries("a list of script lines", SCRIPT_LINE).optional(),
  ...SCENARIO,
};

const WORLD_HINT = 'a world is a mapping with at least the field "grids" or "meshes"';

/** After errors it still returns what could be read, so that later checks can report theirs too. */
export function readWorldFile(
  source: SourceFile,
  files: Files,
  diagnostics: Diagnostics,
  readMap: MapReader,
  readMesh: MeshReader,
): WorldDefinition | undefined {
  const yaml = readYaml(source);
  diagnostics.include(yaml.diagnostics);
  const [top, second] = yaml.documents;
  if (top?.kind !== "mapping") {
    const at = top === undefined ? startOfFile(source.path) : locate(top);
    const message = top === undefined ? "this world file is empty" : "this is not a world file";
    return top === undefined && yaml.diagnostics.hasErrors ? undefined : diagnostics.error(at, message, WORLD_HINT);
  }
  if (second !== undefined) {
    diagnostics.error(second, "a world file holds only one document", 'remove the "---" above this');
  }
  const reading = scratchReading(diagnostics);
  const shape = top.fields.has("start") || top.fields.has("meshes") ? WORLD : { ...WORLD, grids: WORLD.grids.unwrap() };
  const world = readSection(shape as typeof WORLD, top, reading, "a world");
  if (world === undefined) return undefined;
  const { seed = 0, tickRate = DEFAULT_TICK_RATE, capacity, portals = [], spawn = [], script = [] } = world.values;
  const sources = new Set([source.path]);
  // Every file that a map looks for is noted, so that a watcher can see it change or appear.
  const noting: Files = { ...files, kind: (path) => sources.add(path) && files.kind(path) };
  const maps = readGrids(world.values.grids ?? [], noting, reading, readMap);
  const grids = maps.map(({ grid }) => grid);
  const claimSurface = uniqueNames("grids or meshes", diagnostics);
  for (const { id, at } of new Map(grids.map((grid) => [grid.id, grid])).values()) claimSurface(id, at);
  const meshes = readMeshes(world.values.meshes ?? [], noting, claimSurface, reading, readMesh);
  const lacks = (field: "grids" | "meshes", read: number): boolean =>
    world.given(field) !== undefined && read !== world.values[field]?.length;
  const [claimPortal, claimSpawn] = [
    uniqueNames(world.given("links") ? "portals or links" : "portals", diagnostics),
    uniqueNames("spawns", diagnostics),
  ];
  const ownPortals = [
    ...readPortals(portals, claimPortal, reading),
    ...readLinks(world.values.links ?? [], claimPortal, reading),
  ];
  const ownSpawns = readSpawns(spawn, capacity ?? MAX_CAPACITY, claimSpawn, reading);
  const [mapPortals, mapSpawns] = [
    [...maps.flatMap((map) => map.portals), ...meshes.flatMap(linksOf)],
    maps.flatMap((map) => map.spawn),
  ];
  for (const { id, at } of mapPortals) claimPortal(id, at);
  for (const { name, at } of mapSpawns) if (name !== undefined) claimSpawn(name, at);
  return {
    file: source.path,
    sources: [...sources],
    start: readStart(world, files, diagnostics),
    seed,
    tickRate,
    capacity,
    prototypes: readPaths(world.given("prototypes")?.value, files, reading),
    grids,
    meshes,
    gridsMissing: grids.length + meshes.length === 0 || lacks("grids", grids.length) || lacks("meshes", meshes.length),
    portals: [...ownPortals, ...mapPortals],
    spawn: [...ownSpawns, ...mapSpawns],
    script: readScript(script, reading),
    scenario: readScenario(world, reading),
  };
}

function readStart(world: Section<typeof WORLD>, files: Files, diagnostics: Diagnostics): WorldDefinition["start"] {
  const { start } = world.values;
  if (start === undefined) return undefined;
  for (const field of ["grids", "meshes", "portals", "links", "spawn", "tickRate", "capacity"] as const) {
    if (world.given(field))
      diagnostics.error(world.place(field), `a world cannot have both "start" and "${field}"`, "the save has its own");
  }
  const at = world.place("start");
  return { path: files.resolve(at.file, start), at, keepsSeed: !world.given("seed") };
}

export function readPaths(node: YamlNode | undefined, files: Files, reading: Reading): Required<NamedPath>[] {
  return oneOrMany(node).flatMap((item) => {
    const path = read(name, item, reading, "a path");
    return path === INVALID ? [] : { path: files.resolve(item.source.path, path), at: locate(item) };
  });
}

function readPortals(nodes: readonly YamlNode[], claim: ClaimName, reading: Reading): PortalDefinition[] {
  return nodes.flatMap((node, index) => {
    const portal = readSection(PORTAL, node, reading, "a portal");
    if (portal === undefined) return [];
    const { id = `portal${index + 1}`, from, to, world } = portal.values;
    claim(id, portal.place("id"));
    return from && to ? { id, from, to, ...(world && { world }), at: portal.at } : [];
  });
}

function readScript(nodes: readonly YamlNode[], reading: Reading): ScriptLine[] {
  const lines = nodes.flatMap((node) => {
    const line = readSection(SCRIPT_LINE, node, reading, "a script line");
    if (line?.values.run === undefined) return [];
    return { time: line.values.time ?? 0, run: line.values.run, at: line.place("run") };
  });
  return lines.sort((a, b) => a.time - b.time);
}
