import {
  type ClusterDefinition,
  type ClusterWorld,
  ContentError,
  type Diagnostic,
  Diagnostics,
  readCluster,
  type SourceFile,
  type WorldDefinition,
} from "@populace/content";
import { CommandError, didYouMean } from "@populace/core";
import { readWorld } from "@populace/maps";
import {
  Exits,
  emptyWorld,
  type LoadOptions,
  loadSimulation,
  loadSnapshot,
  type Simulation,
  Spawner,
} from "@populace/simulation";
import { diskFiles, nodePlatform, readSource } from "./platform.js";
import { decodeSave } from "./storage/save-format.js";
import { looksStored, readStored } from "./storage/stored-file.js";

export interface ClusterPlan extends ClusterDefinition {
  /** By the name of a world: all the files and folders of its prototypes. */
  readonly prototypesOf: ReadonlyMap<string, readonly string[]>;
  /** By the name of a world: the tags in its prototypes that nothing here defines, as in "operator WaveOperator". */
  readonly unknownTagsOf: ReadonlyMap<string, readonly string[]>;
}

interface Options extends Pick<LoadOptions, "prototypes" | "features"> {
  /** Every world must have it. */
  readonly playerProto?: string;
}

interface Loaded {
  readonly simulation?: Simulation;
  readonly definition?: WorldDefinition;
}

function load({ file, at }: ClusterWorld, options: Options, diagnostics: Diagnostics): Loaded {
  const platform = nodePlatform();
  if (file === undefined) return { simulation: loadSimulation(platform, emptyWorld(), options, diagnostics) };
  if (diskFiles.kind(file) !== "file") {
    diagnostics.error(at, `there is no file ${file}`, "paths are relative to the cluster's file");
    return {};
  }
  if (looksStored(file)) {
    try {
      return { simulation: loadSnapshot(platform, decodeSave(file, readStored(file)), file, options, diagnostics) };
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      for (const { at: place, message, hint } of error.diagnostics) diagnostics.error(place, message, hint);
      return {};
    }
  }
  const source = readSource(file, diagnostics);
  const definition = source && readWorld(source, diskFiles, diagnostics);
  return { definition, simulation: definition && loadSimulation(platform, definition, options, diagnostics) };
}

/** Reads a cluster's file, loads each of its worlds once, and sees that their portals lead somewhere. */
export function planCluster(source: SourceFile, options: Options, diagnostics: Diagnostics): ClusterPlan | undefined {
  const cluster = readCluster(source, diskFiles, diagnostics);
  if (!cluster || diagnostics.hasErrors) return undefined;
  const prototypes = [...cluster.prototypes, ...(options.prototypes ?? [])];
  const byName = new Map(cluster.worlds.map((world) => [world.name, world]));
  const byFile = new Map<string | undefined, Loaded>();
  for (const world of cluster.worlds)
    if (!byFile.has(world.file)) byFile.set(world.file, load(world, { ...options, prototypes }, diagnostics));
  if (diagnostics.hasErrors) return undefined;

  for (const [file, { simulation, definition }] of byFile) {
    const [{ playerProto }, content] = [options, simulation?.content];
    const world = cluster.worlds.find((listed) => listed.file === file);
    if (world && content && playerProto !== undefined && !content.hasEntity(playerProto)) {
      const message = `the world "${world.name}" has no entity prototype "${playerProto}" for its players`;
      diagnostics.error(world.at, message, didYouMean(playerProto, content.entityIds()));
    }
    for (const exit of simulation?.world.use(Exits).all ?? []) {
      const at = definition?.portals.find(({ id }) => id === exit.id)?.at ?? { file: file ?? "", line: 1, column: 1 };
      const target = byName.get(exit.world);
      try {
        if (!target)
          diagnostics.error(at, `the cluster has no world "${exit.world}"`, didYouMean(exit.world, byName.keys()));
        else if (!target.sidecar)
          byFile
            .get(target.file)
            ?.simulation?.world.use(Spawner)
            .floorAt(...exit.to);
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        diagnostics.error(at, `in the world "${exit.world}", ${error.message}`);
      }
    }
  }
  const prototypesOf = new Map(
    cluster.worlds.map(({ name, file }) => [name, byFile.get(file)?.simulation?.origin.prototypes ?? prototypes]),
  );
  const unknownTagsOf = new Map(
    cluster.worlds.map(({ name, file }) => [name, [...(byFile.get(file)?.simulation?.content.unknownTags ?? [])]]),
  );
  return { ...cluster, prototypes, prototypesOf, unknownTagsOf };
}

/** Throws a `ContentError` that lists everything wrong with it. */
export function openCluster(file: string, options: Options): { plan: ClusterPlan; warnings: Diagnostic[] } {
  const diagnostics = new Diagnostics();
  const source = readSource(file, diagnostics);
  const plan = source && planCluster(source, options, diagnostics);
  if (!plan || diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  return { plan, warnings: diagnostics.list() };
}
