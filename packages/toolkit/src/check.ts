import {
  type Content,
  classify,
  collectPrototypeFiles,
  type Diagnostic,
  Diagnostics,
  type SourceFile,
  startOfFile,
  type WorldDefinition,
} from "@populace/content";
import { isMeshFile, readMap, readWorld } from "@populace/maps";
import { type LoadOptions, loadPrototypes, loadSimulation, type Platform, reviewContent } from "@populace/simulation";
import { planCluster } from "./cluster-plan.js";
import { readLoneMesh } from "./meshes.js";
import { diskFiles, nodePlatform } from "./platform.js";
import { looksStored } from "./storage/stored-file.js";

const CHECKED = /\.(ya?ml|map|tmj|tmx)$/i;

export type CheckOptions = Pick<LoadOptions, "prototypes" | "features">;

const identityOf = ({ path }: SourceFile): string => diskFiles.identity(path);

/** The file named, or the YAML and map files in the folder named, apart from those already `seen`. */
function readChecked(path: string, seen: Set<string>, diagnostics: Diagnostics): SourceFile[] {
  if (looksStored(path)) {
    const hint = "opening it checks it: `run FILE --seconds 0` for a save, and `replay FILE` for a recording";
    diagnostics.error(startOfFile(path), "this is a save or a recording, not a file of content", hint);
    return [];
  }
  const found = collectPrototypeFiles(diskFiles, [{ path }], diagnostics, CHECKED);
  return found.filter((source) => !seen.has(identityOf(source)) && seen.add(identityOf(source)));
}

/**
 * Validates prototypes, worlds and maps, and reviews what loads. The prototype files are checked together, as one set;
 * each world is checked with the prototypes that it lists itself, as it would be run, and with those of any path that
 * holds no world.
 */
export function check(
  paths: readonly string[],
  options: CheckOptions = {},
): { files: number; diagnostics: Diagnostic[] } {
  const diagnostics = new Diagnostics();
  const platform = nodePlatform();
  const seen = new Set<string>();
  // Only its world says how a level is to be read, so those in a folder are not checked by themselves.
  const levels = paths.filter((path) => isMeshFile(path) && diskFiles.kind(path) === "file");
  for (const level of levels) readLoneMesh(level, {}, diagnostics);
  const byPath = paths.filter((path) => !levels.includes(path)).map((path) => readChecked(path, seen, diagnostics));
  const sources = byPath.flat();
  const builtIn = new Set(platform.builtIn.map(identityOf));
  // The built-in files are loaded in any case.
  const own = sources.filter((source) => !builtIn.has(identityOf(source)));
  const kinds = new Map(own.map((source) => [source, classify(source)]));
  const ofKind = (kind: string, among = own): SourceFile[] => among.filter((source) => kinds.get(source) === kind);

  for (const source of ofKind("map")) readMap(source, diagnostics, { files: diskFiles });
  const apart = byPath.filter((found) => ofKind("world", found).length === 0).flat();
  // Unrecognised YAML in a folder is skipped. If it was named, it is read as a world, so that it gets an error.
  const worlds = [...ofKind("world"), ...ofKind("other").filter(({ path }) => paths.includes(path))];
  checkContent(platform, ofKind("prototypes"), worlds, ofKind("prototypes", apart), options, diagnostics);
  for (const source of ofKind("cluster")) planCluster(source, options, diagnostics);
  return { files: sources.length + levels.length, diagnostics: diagnostics.list() };
}

/** Loads the prototype files as one set, and each world with the `extra` files. Then reviews whatever has no errors. */
function checkContent(
  platform: Platform,
  prototypeFiles: readonly SourceFile[],
  worldFiles: readonly SourceFile[],
  extra: readonly SourceFile[],
  { prototypes = [], features }: CheckOptions,
  diagnostics: Diagnostics,
): void {
  const pathsWith = (files: readonly SourceFile[]): string[] => [...files.map(({ path }) => path), ...prototypes];
  const ofSet = new Diagnostics();
  const set = loadPrototypes(platform, [], { prototypes: pathsWith(prototypeFiles), features }, ofSet);
  const inSet = new Set(set.sources.user.map(identityOf));
  diagnostics.include(ofSet);

  const worlds: WorldDefinition[] = [];
  // The content of each world that lists files outside the set. Its files are reviewed with it, and not with the set.
  const wider: Content[] = [];
  for (const source of worldFiles) {
    const found = new Diagnostics();
    const definition = readWorld(source, diskFiles, found);
    if (definition) {
      worlds.push(definition);
      const options = { prototypes: pathsWith(extra), features, previous: set };
      const { content } = loadSimulation(platform, definition, options, found);
      if (!found.hasErrors && !content.sources.user.every((file) => inSet.has(identityOf(file)))) wider.push(content);
    }
    diagnostics.include(found);
  }

  const inWider = new Set(wider.flatMap(({ sources }) => sources.user.map(identityOf)));
  for (const content of ofSet.hasErrors ? wider : [set, ...wider]) {
    const own = content.sources.user.filter((source) => content !== set || !inWider.has(identityOf(source)));
    const files = new Set([...own.map(({ path }) => path), ...worlds.map(({ file }) => file)]);
    reviewContent(content, { worlds, features, concerns: (file) => files.has(file) }, diagnostics);
  }
}
