import {
  type ClusterDefinition,
  type ClusterWorld,
  ContentError,
  type Diagnostic,
  Diagnostics,
  type Location,
  readCluster,
  type SourceFile,
  startOfFile,
} from "@populace/content";
import { CommandError, didYouMean } from "@populace/core";
import { Exits, type LoadOptions, type Simulation, Spawner } from "@populace/simulation";
import { loaderFor } from "./open-world.js";
import { diskFiles, loadOrThrow, readSource, readWorldFile } from "./platform.js";
import { looksStored } from "./storage/stored-file.js";

export interface ClusterPlan extends ClusterDefinition {
  /** By world name: its prototype paths, and the tags in them that nothing here defines, as in "operator WaveOperator". */
  readonly contentOf: ReadonlyMap<string, { prototypes: readonly string[]; unknownTags: readonly string[] }>;
}

interface Options extends Pick<LoadOptions, "prototypes" | "features"> {
  /** The prototype of players' bodies, which every world must have. */
  readonly playerProto?: string;
}

function load({ file, at }: ClusterWorld, options: Options, diagnostics: Diagnostics): Simulation | undefined {
  try {
    if (file === undefined || diskFiles.kind(file) === "file") return loaderFor(file)(options, diagnostics);
    diagnostics.error(at, `there is no file ${file}`, "paths are relative to the cluster's file");
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    for (const { at: place, message, hint } of error.diagnostics) diagnostics.error(place, message, hint);
  }
  return undefined;
}

/** Where a world's file declares a portal. A save has no such place. */
function locatePortal(file: string, portal: string): Location {
  const definition = looksStored(file) ? undefined : readWorldFile(file, new Diagnostics());
  return definition?.portals.find(({ id }) => id === portal)?.at ?? startOfFile(file);
}

/** Reads a cluster's file, loads each of its worlds once, and checks that their portals lead somewhere. */
export function planCluster(source: SourceFile, options: Options, diagnostics: Diagnostics): ClusterPlan | undefined {
  const cluster = readCluster(source, diskFiles, diagnostics);
  if (!cluster || diagnostics.hasErrors) return undefined;
  const prototypes = [...cluster.prototypes, ...(options.prototypes ?? [])];
  const byName = new Map(cluster.worlds.map((world) => [world.name, world]));
  const byFile = new Map<string | undefined, Simulation | undefined>();
  for (const world of cluster.worlds)
    if (!byFile.has(world.file)) byFile.set(world.file, load(world, { ...options, prototypes }, diagnostics));
  if (diagnostics.hasErrors) return undefined;

  for (const [file, simulation] of byFile) {
    const [{ playerProto }, content] = [options, simulation?.content];
    const world = cluster.worlds.find((listed) => listed.file === file);
    if (world && content && playerProto !== undefined && !content.hasEntity(playerProto)) {
      const message = `the world "${world.name}" has no entity prototype "${playerProto}" for its players`;
      diagnostics.error(world.at, message, didYouMean(playerProto, content.entityIds()));
    }
    for (const exit of simulation?.world.use(Exits).all ?? []) {
      const fail = (message: string, hint?: string) =>
        diagnostics.error(locatePortal(file ?? "", exit.id), message, hint);
      const target = byName.get(exit.world);
      try {
        const spawner = target && !target.sidecar ? byFile.get(target.file)?.world.use(Spawner) : undefined;
        if (!target) fail(`the cluster has no world "${exit.world}"`, didYouMean(exit.world, byName.keys()));
        spawner?.floorAt(...exit.to);
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        fail(`in the world "${exit.world}", ${error.message}`);
      }
    }
  }
  const contents = cluster.worlds.map(({ name, file }) => {
    const { origin, content } = byFile.get(file) ?? {};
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
