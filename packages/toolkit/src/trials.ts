import { ContentError, type Diagnostic, Diagnostics, type Feature, type WorldDefinition } from "@populace/content";
import { readMap, readScenarios } from "@populace/maps";
import {
  answerPaths,
  emptyRoom,
  type LoadOptions,
  loadSimulation,
  type PathAnswer,
  type PlanReport,
  planAlone,
  type Simulation,
  worldOf,
} from "@populace/simulation";
import { diskFiles, nodePlatform, readSource } from "./platform.js";

const QUERIES_AT_ONCE = 256;

function load(definition: WorldDefinition | undefined, options: LoadOptions, diagnostics: Diagnostics): Simulation {
  const simulation = definition && loadSimulation(nodePlatform(), definition, options, diagnostics);
  if (!simulation || diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  return simulation;
}

export interface PlanOptions {
  /** Blackboard values, as they would be typed at a console. */
  readonly set?: readonly (readonly [key: string, value: string])[];
  readonly prototypes?: readonly string[];
  readonly features?: readonly Feature[];
  readonly seed?: number;
}

/** Plans a compound once, for a lone NPC in an empty room. */
export function planOnce(
  root: string,
  { set = [], ...options }: PlanOptions = {},
): PlanReport & { warnings: Diagnostic[] } {
  const diagnostics = new Diagnostics();
  const simulation = load(emptyRoom(), options, diagnostics);
  const warnings = diagnostics.list();
  simulation.onProblem((problem) => warnings.push(problem));
  return { ...planAlone(simulation, root, set), warnings };
}

/** Answers a Moving AI scenario file. Both files are read and checked before it returns. */
export function answerScenarios(mapFile: string, scenarioFile: string): Iterable<PathAnswer & { optimal: number }> {
  const diagnostics = new Diagnostics();
  const [mapSource, scenarioSource] = [mapFile, scenarioFile].map((file) => readSource(file, diagnostics));
  const map = mapSource && readMap(mapSource, diagnostics, { files: diskFiles });
  const scenarios = map && scenarioSource ? readScenarios(scenarioSource, map, diagnostics) : [];
  const simulation = load(map && worldOf(map), {}, diagnostics);
  return (function* () {
    for (let first = 0; first < scenarios.length; first += QUERIES_AT_ONCE) {
      const answers = answerPaths(simulation, scenarios.slice(first, first + QUERIES_AT_ONCE));
      yield* answers.map((answer, index) => ({ ...answer, optimal: scenarios[first + index].optimal }));
    }
  })();
}
