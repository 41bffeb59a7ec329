import { basename } from "node:path";
import {
  type Content,
  classify,
  type Diagnostic,
  Diagnostics,
  type Feature,
  type SourceFile,
  type WorldDefinition,
} from "@populace/content";
import { readWorld } from "@populace/maps";
import { type LoadOptions, loadPrototypes, loadSimulation, type Platform, reviewContent } from "@populace/simulation";
import { planCluster } from "./cluster-plan.js";
import { checkMap } from "./maps.js";
import { diskFiles, nodePlatform, readSource } from "./platform.js";
import { looksStored } from "./storage/stored-file.js";

const CHECKED = /\.(ya?ml|map|tmj|tmx)$/i;

export interface CheckOptions {
  /** Files and folders of prototypes that everything is checked with. */
  readonly prototypes?: readonly string[];
  /** A game's own operators, components and systems. */
  readonly features?: readonly Feature[];
}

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

function readChecked(file: string, diagnostics: Diagnostics): SourceFile | undefined {
  if (!looksStored(file)) return readSource(file, diagnostics);
  const hint = "opening it checks it: `run FILE --seconds 0` for a save, and `replay FILE` for a recording";
  diagnostics.error({ file, line: 1, column: 1 }, "this is a save or a recording, not a file of content", hint);
  return undefined;
}

function identityOf({ path }: SourceFile): string {
  return diskFiles.identity(path);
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
  const byPath = paths.map((path) =>
    findFiles([path], diagnostics, seen).flatMap((file) => readChecked(file, diagnostics) ?? []),
  );
  const sources = byPath.flat();
  const builtIn = new Set(platform.builtIn.map(identityOf));
  // The built-in files are loaded in any case.
  const own = sources.filter((source) => !builtIn.has(identityOf(source)));
  const kinds = new Map(own.map((source) => [source, classify(source)]));
  const ofKind = (kind: string, among = own): SourceFile[] => among.filter((source) => kinds.get(source) === kind);

  for (const source of ofKind("map")) checkMap(source, diagnostics);
  const inspection = new Inspection(platform, options, diagnostics);
  inspection.loadSet(ofKind("prototypes"));
  const apart = byPath.filter((found) => ofKind("world", found).length === 0).flat();
  // Other YAML in a folder is none of our business, but a file that was named must be something we know.
  for (const source of [...ofKind("world"), ...ofKind("other").filter(({ path }) => paths.includes(path))]) {
    inspection.loadWorld(source, ofKind("prototypes", apart));
  }
  inspection.review();
  for (const source of ofKind("cluster")) planCluster(source, options, diagnostics);
  return { files: sources.length, diagnostics: diagnostics.list() };
}

/** Loads the set of prototype files and the worlds, and then reviews each file with all that is known to go with it. */
class Inspection {
  private readonly worlds: WorldDefinition[] = [];
  /** The set, whose parsed files every world shares; and the same again only if it has no errors. */
  private first: Content | undefined;
  private set: Content | undefined;
  private inSet = new Set<string>();
  /** The content of the worlds that list files outside the set, and all the files of that content. */
  private readonly wider: Content[] = [];
  private readonly inWider = new Set<string>();

  constructor(
    private readonly platform: Platform,
    private readonly options: CheckOptions,
    private readonly diagnostics: Diagnostics,
  ) {}

  loadSet(files: readonly SourceFile[]): void {
    const found = new Diagnostics();
    const content = loadPrototypes(this.platform, [], this.optionsWith(files), found);
    this.diagnostics.include(found);
    this.inSet = new Set(content.sources.user.map(identityOf));
    this.first = content;
    if (!found.hasErrors) this.set = content;
  }

  loadWorld(source: SourceFile, offered: readonly SourceFile[]): void {
    const found = new Diagnostics();
    const definition = readWorld(source, diskFiles, found);
    if (definition) {
      this.worlds.push(definition);
      const { content } = loadSimulation(this.platform, definition, this.optionsWith(offered), found);
      const files = content.sources.user.map(identityOf);
      if (!found.hasErrors && !files.every((file) => this.inSet.has(file))) {
        this.wider.push(content);
        for (const file of files) this.inWider.add(file);
      }
    }
    this.diagnostics.include(found);
  }

  review(): void {
    if (this.set) this.reviewFiles(this.set, (source) => !this.inWider.has(identityOf(source)));
    for (const content of this.wider) this.reviewFiles(content, () => true);
  }

  private reviewFiles(content: Content, isWanted: (source: SourceFile) => boolean): void {
    const { worlds, options, diagnostics } = this;
    const files = new Set([
      ...content.sources.user.filter(isWanted).map(({ path }) => path),
      ...worlds.map(({ file }) => file),
    ]);
    reviewContent(content, { worlds, features: options.features, concerns: (file) => files.has(file) }, diagnostics);
  }

  private optionsWith(files: readonly SourceFile[]): LoadOptions {
    const { prototypes = [], features } = this.options;
    return { prototypes: [...files.map(({ path }) => path), ...prototypes], features, previous: this.first };
  }
}
