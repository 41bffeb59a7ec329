import {
  type CoveragePoint,
  collectPrototypeFiles,
  type Diagnostic,
  Diagnostics,
  findScenario,
  type WorldDefinition,
} from "@populace/content";
import { readWorld } from "@populace/maps";
import { loadSimulation, type Platform, runScenario, type ScenarioRun } from "@populace/simulation";
import type { OpenOptions } from "./open-world.js";
import { diskFiles, nodePlatform } from "./platform.js";
import { inputFiles } from "./storage/input-files.js";
import { WorkerPool } from "./workers/worker-pool.js";

/** Unlike elsewhere, `workers` is 0 by default: a test's world is over before threads would pay for their start. */
export interface TestOptions extends OpenOptions {
  /** How many seeds to run each world on, counting up from `seed` or the world's own. */
  readonly seeds?: number;
  /** Counts the built-in behaviour in the coverage too. */
  readonly coverBuiltIn?: boolean;
  /** Called as each world finishes. */
  readonly onWorld?: (world: WorldTest) => void | Promise<void>;
}

export interface WorldTest {
  readonly file: string;
  readonly passed: boolean;
  /** If there is an error in loading, there are no runs. */
  readonly diagnostics: readonly Diagnostic[];
  readonly runs: readonly (Pick<ScenarioRun, "seed" | "tick" | "seconds" | "failures"> & { readonly ms: number })[];
}

export interface TestReport {
  /** False too when there was no test to run. */
  readonly passed: boolean;
  /** Errors in searching the paths. */
  readonly diagnostics: readonly Diagnostic[];
  readonly worlds: readonly WorldTest[];
  /** Over all worlds and seeds, in the order of files and lines. */
  readonly coverage: readonly CoveragePoint[];
  /** Every file that was read. */
  readonly inputs: readonly string[];
}

/** Runs the worlds that have an `expect` list, among the files named and those in the folders named. */
export async function testWorlds(paths: readonly string[], options: TestOptions = {}): Promise<TestReport> {
  const platform = nodePlatform();
  const ofPaths = new Diagnostics();
  const named = paths.map((path) => ({ path }));
  const worlds: WorldTest[] = [];
  const sources = collectPrototypeFiles(diskFiles, named, ofPaths);
  const gathered = { points: [] as CoveragePoint[], inputs: new Set(sources.map(({ path }) => path)) };
  for (const source of sources) {
    const at = findScenario(source);
    if (!at) continue;
    const diagnostics = new Diagnostics();
    const definition = readWorld(source, diskFiles, diagnostics);
    if (definition && !definition.scenario && !diagnostics.hasErrors) {
      diagnostics.error(at, "this world has no expectations", 'list them under "expect"');
    }
    const runs = definition ? await runSeeds(platform, definition, options, gathered, diagnostics) : [];
    const passed = runs.length > 0 && !diagnostics.hasErrors && runs.every(({ failures }) => failures.length === 0);
    const world = { file: source.path, passed, diagnostics: diagnostics.list(), runs };
    worlds.push(world);
    await options.onWorld?.(world);
  }
  const passed = worlds.length > 0 && !ofPaths.hasErrors && worlds.every((world) => world.passed);
  return { passed, diagnostics: ofPaths.list(), worlds, coverage: gathered.points, inputs: [...gathered.inputs] };
}

async function runSeeds(
  platform: Platform,
  definition: WorldDefinition,
  { seed, seeds = 1, workers = 0, prototypes, features, coverBuiltIn }: TestOptions,
  gathered: { points: CoveragePoint[]; inputs: Set<string> },
  diagnostics: Diagnostics,
): Promise<WorldTest["runs"]> {
  const runs: WorldTest["runs"][number][] = [];
  for (let index = 0; index < seeds; index++) {
    const began = platform.now();
    const jobs = await WorkerPool.start(workers);
    try {
      const options = { seed: index === 0 ? seed : runs[0].seed + index, prototypes, features, jobs };
      const simulation = loadSimulation(platform, definition, options, diagnostics);
      for (const file of inputFiles(simulation)) gathered.inputs.add(file);
      if (diagnostics.hasErrors) break;
      const { coverage, warnings, ...run } = runScenario(simulation, definition);
      for (const { at, message, hint } of warnings) diagnostics.warn(at, message, hint);
      const counted = coverage.filter(
        ({ at }) => coverBuiltIn || !platform.builtIn.some(({ path }) => path === at.file),
      );
      gathered.points = sumHits([...gathered.points, ...counted]);
      runs.push({ ...run, ms: platform.now() - began });
    } finally {
      jobs.close();
    }
  }
  return runs;
}

/** Adds up the hits on each point, however each world spelt the path to its file, and sorts by file and line. */
function sumHits(points: readonly CoveragePoint[]): CoveragePoint[] {
  const sums = new Map<string, CoveragePoint>();
  for (const point of points) {
    const place = `${diskFiles.identity(point.at.file)}:${point.at.line} ${point.label}`;
    const known = sums.get(place);
    sums.set(place, known ? { ...known, hits: known.hits + point.hits } : point);
  }
  return [...sums.values()].sort(({ at: a }, { at: b }) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
  );
}
