import { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, locate, startOfFile } from "../diagnostics/locations.js";
import type { Files } from "../files/files.js";
import type { SourceFile } from "../files/source-text.js";
import { scratchReading } from "../schema/reading.js";
import { readYaml } from "../yaml/yaml-file.js";
import { readPaths } from "./world-file.js";
import { entries, name, readSection, uniqueNames } from "./world-section.js";

const DEFAULT_CHECKPOINT_SECONDS = 5;

export interface ClusterWorld {
  readonly name: string;
  /** A world file or a save. Only a sidecar's world may have none. */
  readonly file: string | undefined;
  readonly seed: number | undefined;
  readonly sidecar: boolean;
  readonly at: Location;
}

export interface ClusterDefinition {
  readonly checkpointSeconds: number;
  readonly rebalance: boolean;
  /** Paths of prototypes that every world loads. */
  readonly prototypes: readonly string[];
  readonly worlds: readonly ClusterWorld[];
}

const WORLD = {
  // The name goes into URLs and file names.
  name: z
    .string()
    .regex(/^[A-Za-z0-9][\w-]{0,63}$/, "expected up to 64 letters, digits, dashes and underscores")
    .refine((given) => given !== "healthz" && given !== "metrics", "a node has a page of that name"),
  file: name.optional(),
  seed: z.number().int().optional(),
  sidecar: z.boolean().optional(),
};

const CLUSTER = {
  checkpointSeconds: z.number().min(0.5).max(3600).optional(),
  rebalance: z.boolean().optional(),
  prototypes: z.unknown(),
  worlds: entries("a list of worlds", WORLD).refine(({ length }) => length > 0, "expected at least one world"),
};

/** With errors, still gives what could be read. */
export function readCluster(source: SourceFile, files: Files, diagnostics: Diagnostics): ClusterDefinition | undefined {
  const yaml = readYaml(source);
  diagnostics.include(yaml.diagnostics);
  const [top] = yaml.documents;
  if (top?.kind !== "mapping" || !top.fields.has("worlds")) {
    const hint = 'a cluster is a mapping whose field "worlds" lists a `name` and a `file` for each';
    const at = top === undefined ? startOfFile(source.path) : locate(top);
    return yaml.diagnostics.hasErrors ? undefined : diagnostics.error(at, "this is not a cluster file", hint);
  }
  const reading = scratchReading(diagnostics);
  const cluster = readSection(CLUSTER, top, reading, "a cluster");
  if (cluster === undefined) return undefined;
  const claim = uniqueNames("worlds", diagnostics);
  const worlds = (cluster.values.worlds ?? []).flatMap((node): ClusterWorld[] => {
    const world = readSection(WORLD, node, reading, "a world");
    if (world?.values.name === undefined) return [];
    const { name: called, file, seed, sidecar = false } = world.values;
    claim(called, world.place("name"));
    if (!sidecar && !world.given("file")) diagnostics.error(world.at, `the world "${called}" needs a "file"`);
    return [{ name: called, file: file && files.resolve(source.path, file), seed, sidecar, at: world.place("file") }];
  });
  const { checkpointSeconds = DEFAULT_CHECKPOINT_SECONDS, rebalance = true } = cluster.values;
  const prototypes = readPaths(cluster.given("prototypes")?.value, files, reading).map(({ path }) => path);
  return { checkpointSeconds, rebalance, prototypes, worlds };
}
