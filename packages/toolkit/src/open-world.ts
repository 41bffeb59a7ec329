import { availableParallelism } from "node:os";
import { ContentError, type Diagnostic, Diagnostics, type Feature, type WorldDefinition } from "@populace/content";
import { shapeOf } from "@populace/core";
import { readWorld } from "@populace/maps";
import {
  emptyWorld,
  loadSimulation,
  loadSnapshot,
  type Recording,
  Replay,
  type Simulation,
  type Snapshot,
} from "@populace/simulation";
import { DEMO_WORLD, diskFiles, nodePlatform, readSource } from "./platform.js";
import { decodeRecording } from "./storage/recording-file.js";
import { decodeSave } from "./storage/save-format.js";
import { looksStored, readStored } from "./storage/stored-file.js";
import { WorkerPool } from "./worker-pool.js";

const MOST_DEFAULT_WORKERS = 4;

export interface OpenOptions {
  /** In place of the world's own. */
  readonly seed?: number;
  /** Threads for rebuilds and searches. 0 keeps all work on the main thread; the default is one for each spare core, up to 4. */
  readonly workers?: number;
  /** Files and folders of prototypes, besides those that the world lists. */
  readonly prototypes?: readonly string[];
  /** A game's own operators, components and systems. */
  readonly features?: readonly Feature[];
}

/** In place of a world file's own. A save keeps those that it has. */
export interface WorldSettings {
  readonly capacity?: number;
  readonly tickRate?: number;
}

export interface Opened {
  readonly simulation: Simulation;
  readonly warnings: Diagnostic[];
}

/** Opens a world file or a save, or without one the demo. Throws a `ContentError` that lists everything wrong with it. */
export async function openWorld(file: string = DEMO_WORLD, options: OpenOptions & WorldSettings = {}): Promise<Opened> {
  if (looksStored(file)) return from(file, await openSnapshot(decodeSave(file, readStored(file)), file, options));
  const diagnostics = new Diagnostics();
  const source = readSource(file, diagnostics);
  const definition = source && readWorld(source, diskFiles, diagnostics);
  if (!definition) throw new ContentError(diagnostics.list());
  return from(file, await openDefinition(definition, options, diagnostics));
}

function from(file: string, opened: Opened): Opened {
  opened.simulation.origin = { ...opened.simulation.origin, file };
  return opened;
}

/** Opens a world with no map, for a host to fill. */
export function openEmptyWorld(options: OpenOptions & WorldSettings = {}): Promise<Opened> {
  return openDefinition(emptyWorld(), options, new Diagnostics());
}

function openDefinition(
  definition: WorldDefinition,
  options: OpenOptions & WorldSettings,
  diagnostics: Diagnostics,
): Promise<Opened> {
  const { capacity = definition.capacity, tickRate = definition.tickRate } = options;
  return withWorkers(options, diagnostics, (jobs) =>
    loadSimulation(nodePlatform(), { ...definition, capacity, tickRate }, { ...options, jobs }, diagnostics),
  );
}

/** Opens a recording at its start. `replay` runs it on; with `prototypes`, against those. */
export async function openRecording(
  file: string,
  options: OpenOptions = {},
): Promise<Opened & { replay: Replay; recording: Recording }> {
  const recording = decodeRecording(file, readStored(file));
  const { simulation, warnings } = from(file, await openSnapshot(recording.start, file, options));
  const ignoresHashes = recording.shape !== shapeOf(simulation.world);
  const replay = new Replay(simulation, recording, { isEdited: (options.prototypes ?? []).length > 0, ignoresHashes });
  const warn = (message: string): unknown =>
    warnings.push({ severity: "warning", at: { file, line: 1, column: 1 }, message });
  if (ignoresHashes) {
    const maker = recording.otherVersion === undefined ? "a program that" : `Populace ${recording.otherVersion}, which`;
    warn(`this was recorded by ${maker} keeps other state, so only positions, health and random draws are compared`);
  }
  if (!recording.isWhole) warn(`this run did not end in good order, and is recorded up to tick ${replay.lastTick}`);
  return { simulation, warnings, replay, recording };
}

/** Opens a save that is in no file. Diagnostics call it by the title. */
export async function openSave(title: string, bytes: Uint8Array, options: OpenOptions = {}): Promise<Opened> {
  return openSnapshot(decodeSave(title, bytes), title, options);
}

function openSnapshot(snapshot: Snapshot, file: string, options: OpenOptions): Promise<Opened> {
  const diagnostics = new Diagnostics();

  return withWorkers(options, diagnostics, (jobs) =>
    loadSnapshot(nodePlatform(), snapshot, file, { ...options, jobs }, diagnostics),
  );
}

async function withWorkers(
  { workers }: OpenOptions,
  diagnostics: Diagnostics,
  load: (jobs: WorkerPool) => Simulation | undefined,
): Promise<Opened> {
  const jobs = await WorkerPool.start(workers ?? Math.min(availableParallelism() - 1, MOST_DEFAULT_WORKERS));
  try {
    const simulation = load(jobs);
    if (!simulation || diagnostics.hasErrors) throw new ContentError(diagnostics.list());
    simulation.addStats("jobs", () => ({ workers: jobs.workers, ...jobs.totals }));
    return { simulation, warnings: diagnostics.list() };
  } catch (error) {
    jobs.close();
    throw error;
  }
}
