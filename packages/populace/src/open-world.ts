import { availableParallelism } from "node:os";
import { ContentError, type Diagnostic, Diagnostics, type Feature, readWorld } from "@populace/content";
import { loadSimulation, type Simulation } from "@populace/simulation";
import { DEMO_WORLD, diskFiles, nodePlatform, readSource } from "./platform.js";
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

/** Opens a world file, or without one the demo. Throws a `ContentError` that lists everything wrong with it. */
export async function openWorld(
  file: string = DEMO_WORLD,
  options: OpenOptions = {},
): Promise<{ simulation: Simulation; warnings: Diagnostic[] }> {
  const diagnostics = new Diagnostics();
  const source = readSource(file, diagnostics);
  const definition = source && readWorld(source, diskFiles, diagnostics);
  if (!definition) throw new ContentError(diagnostics.list());

  const jobs = await WorkerPool.start(options.workers ?? Math.min(availableParallelism() - 1, MOST_DEFAULT_WORKERS));
  try {
    const simulation = loadSimulation(nodePlatform(), definition, { ...options, jobs }, diagnostics);
    if (diagnostics.hasErrors) throw new ContentError(diagnostics.list());
    simulation.addStats("jobs", () => ({ workers: jobs.workers, ...jobs.totals }));
    return { simulation, warnings: diagnostics.list() };
  } catch (error) {
    jobs.close();
    throw error;
  }
}
