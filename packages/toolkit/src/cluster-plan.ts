import {
  type ClusterDefinition,
  type ClusterWorld,
  ContentError,
  type Diagnostic,
  type Diagnostics,
  readCluster,
  type SourceFile,
  type WorldDefinition,
} from "@populace/content";
import { CommandError, didYouMean } from "@populace/core";
import {
  Exits,
  emptyWorld,
  type LoadOptions,
  loadSimulation,
  loadSnapshot,
  type Simulation,
  Spawner,
} from "@populace/simulation";
import { diskFiles, loadOrThrow, nodePlatform, readSource, readWorldFile } from "./platform.js";
import { decodeSave } from "./storage/save-format.js";
import { looksStored, readStored } from "./storage/stored-file.js";

export interface ClusterPlan extends ClusterDefinition {
  /** By world name: its prototype paths, and the tags in them that nothing here defines, as in "operator WaveOperator". */
  readonly contentOf: ReadonlyMap<string, { prototypes: readonly string[]; unknownTags: readonly string[] }>;
}

interface Options extends Pick<LoadOptions, "prototypes" | "features"> {
  /** The prototype of players' bodies, which every world must have. */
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
  const definition = readWorldFile(file, diagnostics);
  return { definition, simulation: definition && loadSimulation(platform, definition, options, diagnostics) };
}

/** Reads a cluster's file, loads each of its worlds once, and checks that their portals lead somewhere. */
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
  const contents = cluster.worlds.map(({ name, file }) => {
    const { origin, content } = byFile.get(file)?.simulation ?? {};
    return [
      name,
      { prototypes: origin?.prototypes ?? prototypes, unknownTags: [...(content?.unknownTags ?? [])] },
    ] as const;
  });
  return { ...cluster, prototypes, contentOf: new Map(contents) };
}

/** Throws a `ContentError` that lists everything wrong with it. */
export function openCluster(file: string, options: Options): { plan: ClusterPlan; warnings: Diagnostic[] } {
  const [plan, warnings] = loadOrThrow((diagnostics) => {
    const source = readSource(file, diagnostics);
    return source && planCluster(source, options, diagnostics);
  });
  return { plan, warnings };
}
