import { availableParallelism } from "node:os";
import type { Diagnostic, Diagnostics, WorldDefinition } from "@populace/content";
import { shapeOf } from "@populace/core";
import {
  emptyWorld,
  type LoadOptions,
  loadSimulation,
  loadSnapshot,
  type Recording,
  Replay,
  type Simulation,
  type Snapshot,
} from "@populace/simulation";
import { DEMO_WORLD, loadOrThrow, nodePlatform, readWorldFile } from "./platform.js";
import { decodeRecording } from "./storage/recording-file.js";
import { decodeSave } from "./storage/save-format.js";
import { looksStored, readStored } from "./storage/stored-file.js";
import { WorkerPool } from "./workers/worker-pool.js";

const MAX_DEFAULT_WORKERS = 4;

export interface OpenOptions extends Pick<LoadOptions, "seed" | "prototypes" | "features"> {
  /** Threads for steering and path searches. 0 keeps all work on the main thread; the default is one for each spare core, up to 4. */
  readonly workers?: number;
  /** These two override a world file's settings, but not a save's. */
  readonly capacity?: number;
  readonly tickRate?: number;
}

export interface Opened {
  readonly simulation: Simulation;
  readonly warnings: Diagnostic[];
}

type Loader = (options: OpenOptions & LoadOptions, diagnostics: Diagnostics) => Simulation | undefined;

const fromSnapshot = (snapshot: Snapshot, title: string): Loader => {
  return (options, diagnostics) => loadSnapshot(nodePlatform(), snapshot, title, options, diagnostics);
};

function fromDefinition(read: (diagnostics: Diagnostics) => WorldDefinition | undefined): Loader {
  return (options, diagnostics) => {
    const definition = read(diagnostics);
    if (!definition) return undefined;
    const { capacity = definition.capacity, tickRate = definition.tickRate } = options;
    return loadSimulation(nodePlatform(), { ...definition, capacity, tickRate }, options, diagnostics);
  };
}

/** The loader for a world file or a save; or, without a file, for a world with no map. */
export function loaderFor(file: string | undefined): Loader {
  if (file === undefined) return fromDefinition(() => emptyWorld());
  if (looksStored(file)) return fromSnapshot(decodeSave(file, readStored(file)), file);
  return fromDefinition((diagnostics) => readWorldFile(file, diagnostics));
}

/** Opens a world file or a save, or without one the demo. Throws a `ContentError` that lists everything wrong with it. */
export async function openWorld(file: string = DEMO_WORLD, options: OpenOptions = {}): Promise<Opened> {
  return open(loaderFor(file), options, file);
}

/** Opens a world with no map, for a host to fill. */
export function openEmptyWorld(options: OpenOptions = {}): Promise<Opened> {
  return open(loaderFor(undefined), options);
}

/** Opens a recording at its start, ready for `replay` to play it. With `prototypes`, it plays against those. */
export async function openRecording(
  file: string,
  options: OpenOptions = {},
): Promise<Opened & { replay: Replay; recording: Recording }> {
  const recording = decodeRecording(file, readStored(file));
  const { simulation, warnings } = await open(fromSnapshot(recording.start, file), options, file);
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

/** Opens a save from memory. Diagnostics use `title` as its file name. */
export async function openSave(title: string, bytes: Uint8Array, options: OpenOptions = {}): Promise<Opened> {
  return open(fromSnapshot(decodeSave(title, bytes), title), options);
}

async function open(load: Loader, options: OpenOptions, file?: string): Promise<Opened> {
  const jobs = await WorkerPool.start(options.workers ?? Math.min(availableParallelism() - 1, MAX_DEFAULT_WORKERS));
  try {
    const [simulation, warnings] = loadOrThrow((diagnostics) => load({ ...options, jobs }, diagnostics));
    if (file !== undefined) simulation.origin = { ...simulation.origin, file };
    simulation.addStats("jobs", () => ({ workers: jobs.workers, ...jobs.totals }));
    return { simulation, warnings };
  } catch (error) {
    jobs.close();
    throw error;
  }
}
