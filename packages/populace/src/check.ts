import { basename } from "node:path";
import { classify, type Diagnostic, Diagnostics, readMap, readWorld, type SourceFile } from "@populace/content";
import { loadPrototypes, loadSimulation } from "@populace/simulation";
import { diskFiles, nodePlatform, readSource } from "./platform.js";

const CHECKED = /\.(ya?ml|map|tmj|tmx)$/i;

/** The files named, and the YAML and map files in the folders named, each once. */
function findFiles(paths: readonly string[], diagnostics: Diagnostics, seen: Set<string>): string[] {
  return paths.flatMap((path) => {
    const identity = diskFiles.identity(path);
    if (seen.has(identity)) return [];
    seen.add(identity);
    if (diskFiles.kind(path) !== "folder") return [path];
    try {
      const children = diskFiles.list(path).filter((child) => !/^(\.|node_modules$)/.test(basename(child)));
      const wanted = children.filter((child) => CHECKED.test(child) || diskFiles.kind(child) === "folder");
      return findFiles(wanted.sort(), diagnostics, seen);
    } catch (error) {
      diagnostics.error({ file: path, line: 1, column: 1 }, `cannot read this folder: ${(error as Error).message}`);
      return [];
    }
  });
}

/**
 * Validates prototypes, worlds and maps. The prototype files are checked together, as one set; each world is checked
 * with the prototypes that it lists itself, as it would be run, and with those of any path that holds no world.
 */
export function check(
  paths: readonly string[],
  options: { prototypes?: readonly string[] } = {},
): { files: number; diagnostics: Diagnostic[] } {
  const diagnostics = new Diagnostics();
  const platform = nodePlatform();
  const seen = new Set<string>();
  const byPath = paths.map((path) =>
    findFiles([path], diagnostics, seen).flatMap((file) => readSource(file, diagnostics) ?? []),
  );
  const sources = byPath.flat();
  const kinds = new Map(sources.map((source) => [source, classify(source)]));
  const ofKind = (kind: string): SourceFile[] => sources.filter((source) => kinds.get(source) === kind);

  const prototypes = [...ofKind("prototypes").map(({ path }) => path), ...(options.prototypes ?? [])];
  const ofPrototypes = new Diagnostics();
  loadPrototypes(platform, [], { prototypes }, ofPrototypes);
  diagnostics.include(ofPrototypes);
  for (const source of ofKind("map")) readMap(source, diagnostics);
  const apart = byPath.filter((found) => !found.some((source) => kinds.get(source) === "world")).flat();
  const offered = ofKind("prototypes")
    .filter((source) => apart.includes(source))
    .map(({ path }) => path);
  // Other YAML in a folder is none of our business, but a file that was named must be something we know.
  for (const source of [...ofKind("world"), ...ofKind("other").filter(({ path }) => paths.includes(path))]) {
    const own = new Diagnostics();
    const definition = readWorld(source, diskFiles, own);
    if (definition)
      loadSimulation(platform, definition, { prototypes: [...offered, ...(options.prototypes ?? [])] }, own);
    diagnostics.include(own);
  }
  return { files: sources.length, diagnostics: diagnostics.list() };
}
