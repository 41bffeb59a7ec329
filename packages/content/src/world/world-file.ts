import { MAX_CAPACITY } from "@populace/core";
import { z } from "zod";
import { type Diagnostics, type Location, place } from "../diagnostics/diagnostics.js";
import { quote } from "../diagnostics/wording.js";
import type { Files } from "../files/files.js";
import { type SourceFile, startOfFile } from "../files/source-text.js";
import { KeyTable } from "../schema/key-table.js";
import { INVALID, type Reading } from "../schema/reading.js";
import { read } from "../schema/schema-reader.js";
import { locate, type YamlNode } from "../yaml/node.js";
import { readYaml } from "../yaml/yaml-file.js";
import type { MapReader, PortalDefinition } from "./map-contents.js";
import type { GridDefinition } from "./tile-grid.js";
import { readScenario, SCENARIO, type Scenario } from "./world-expect.js";
import { GRID, readGrids } from "./world-grids.js";
import { entries, Names, name, point, readSection, type Section } from "./world-section.js";
import { readSpawns, SPAWN, type SpawnDefinition } from "./world-spawns.js";

export interface ScriptLine {
  readonly time: number;
  readonly run: string;
  /** Of `run`'s value. */
  readonly at: Location;
}

export interface WorldDefinition {
  readonly file: string;
  /** The files read for it, or looked for in vain: its own, then maps, tilesets and templates. Not its prototypes. */
  readonly sources?: readonly string[];
  /** A save to carry on from. Its seed stands unless the world file gives one. */
  readonly start?: { readonly path: string; readonly at: Location; readonly keepsSeed: boolean };
  readonly seed: number;
  readonly tickRate: number;
  readonly capacity?: number;
  /** Already resolved against the world's file. */
  readonly prototypes: readonly { path: string; at: Location }[];
  readonly grids: readonly GridDefinition[];
  /** Set when a grid was left out for its errors: whether a point lies on the map then cannot be told. */
  readonly gridsMissing?: boolean;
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
  portals: entries("a list of portals", PORTAL).optional(),
  spawn: entries("a list of spawns", SPAWN).optional(),
  script: entries("a list of script lines", SCRIPT_LINE).optional(),
  ...SCENARIO,
};

const WORLD_HINT = 'a world is a mapping with at least the field "grids"';

/** With errors, still gives what could be read, so that later checks can add theirs. */
export function readWorldFile(
  source: SourceFile,
  files: Files,
  diagnostics: Diagnostics,
  readMap: MapReader,
): WorldDefinition | undefined {
  const yaml = readYaml(source);
  diagnostics.include(yaml.diagnostics);
  const [top, second] = yaml.documents;
  if (top?.kind !== "mapping") {
    const at = top === undefined ? startOfFile(source.path) : locate(top);
    const message = top === undefined ? "this world file is empty" : "this is not a world file";
    if (top !== undefined || !yaml.diagnostics.hasErrors) diagnostics.error(at, message, WORLD_HINT);
    return undefined;
  }
  if (second !== undefined) {
    diagnostics.error(locate(second), "a world file holds only one document", 'remove the "---" above this');
  }
  const reading: Reading = { diagnostics, keys: new KeyTable(), tags: new Map(), links: [] };
  const shape = top.fields.has("start") ? WORLD : { ...WORLD, grids: WORLD.grids.unwrap() };
  const world = readSection(shape as typeof WORLD, top, reading, "a world");
  if (world === undefined) return undefined;
  const { seed = 0, tickRate = DEFAULT_TICK_RATE, capacity, portals = [], spawn = [], script = [] } = world.values;
  const sources = new Set([source.path]);
  const maps = readGrids(world.values.grids ?? [], notingPaths(files, sources), reading, readMap);
  const grids = maps.map(({ grid }) => grid);
  const allPortals = [...readPortals(portals, reading), ...maps.flatMap((map) => map.portals)];
  const allSpawns = [...readSpawns(spawn, capacity ?? MAX_CAPACITY, reading), ...maps.flatMap((map) => map.spawn)];
  checkMapNames(
    "portals",
    allPortals.map(({ id, at }) => ({ name: id, at })),
    source.path,
    diagnostics,
  );
  checkMapNames("spawns", allSpawns, source.path, diagnostics);
  return {
    file: source.path,
    sources: [...sources],
    start: readStart(world, files, diagnostics),
    seed,
    tickRate,
    capacity,
    prototypes: readPaths(world.given("prototypes")?.value, files, reading),
    grids,
    gridsMissing: grids.length !== world.values.grids?.length,
    portals: allPortals,
    spawn: allSpawns,
    script: readScript(script, reading),
    scenario: readScenario(world, reading),
  };
}

function notingPaths(files: Files, paths: Set<string>): Files {
  return {
    kind(path) {
      paths.add(path);
      return files.kind(path);
    },
    read: (path) => files.read(path),
    list: (folder) => files.list(folder),
    resolve: (fromFile, path) => files.resolve(fromFile, path),
    identity: (path) => files.identity(path),
  };
}

/** The names that maps bring must differ from each other, and from the world file's, which are checked as they are read. */
function checkMapNames(
  plural: string,
  named: readonly { name?: string; at: Location }[],
  worldFile: string,
  diagnostics: Diagnostics,
): void {
  const taken = new Map<string, Location>();
  for (const { name, at } of named) {
    if (name === undefined) continue;
    const first = taken.get(name);
    if (first === undefined) taken.set(name, at);
    else if (at.file !== worldFile)
      diagnostics.error(at, `two ${plural} are called ${quote(name)}`, `the first is at ${place(first)}`);
  }
}

function readStart(world: Section<typeof WORLD>, files: Files, diagnostics: Diagnostics): WorldDefinition["start"] {
  const { start } = world.values;
  if (start === undefined) return undefined;
  for (const field of ["grids", "portals", "spawn", "tickRate", "capacity"] as const) {
    if (world.given(field))
      diagnostics.error(world.place(field), `a world cannot have both "start" and "${field}"`, "the save has its own");
  }
  const at = world.place("start");
  return { path: files.resolve(at.file, start), at, keepsSeed: !world.given("seed") };
}

export function readPaths(
  node: YamlNode | undefined,
  files: Files,
  reading: Reading,
): { path: string; at: Location }[] {
  if (node === undefined) return [];
  return (node.kind === "list" ? node.items : [node]).flatMap((item) => {
    const path = read(name, item, reading, "a path");
    return path === INVALID ? [] : { path: files.resolve(item.source.path, path), at: locate(item) };
  });
}

function readPortals(nodes: readonly YamlNode[], reading: Reading): PortalDefinition[] {
  const ids = new Names("portals", reading.diagnostics);
  return nodes.flatMap((node, index) => {
    const portal = readSection(PORTAL, node, reading, "a portal");
    if (portal === undefined) return [];
    const { id = `portal${index + 1}`, from, to, world } = portal.values;
    ids.claim(id, portal.place("id"));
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
