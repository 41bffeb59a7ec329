// Queries that need no world file: the `plan` and `path` commands.
import type { Diagnostic } from "@populace/content";
import { readMap, readScenarios } from "@populace/maps";
import {
  answerPaths,
  emptyRoom,
  type LoadOptions,
  loadSimulation,
  type PathAnswer,
  type PlanReport,
  planAlone,
  worldOf,
} from "@populace/simulation";
import { diskFiles, loadOrThrow, nodePlatform, readSource } from "./platform.js";

const QUERIES_AT_ONCE = 256;

export interface PlanOptions extends LoadOptions {
  /** Blackboard values, as they would be typed at a console. */
  readonly set?: readonly (readonly [key: string, value: string])[];
}

/** Plans a compound once, for a lone NPC in an empty room. */
export function planOnce(root: string, options: PlanOptions = {}): PlanReport & { warnings: Diagnostic[] } {
  const [simulation, warnings] = loadOrThrow((found) => loadSimulation(nodePlatform(), emptyRoom(), options, found));
  simulation.onProblem((problem) => warnings.push(problem));
  return { ...planAlone(simulation, root, options.set ?? []), warnings };
}

/** Answers a Moving AI scenario file. Both files are read and checked before the first answer. */
export function* answerScenarios(mapFile: string, scenarioFile: string): Iterable<PathAnswer & { optimal: number }> {
  const [{ simulation, scenarios }] = loadOrThrow((diagnostics) => {
    const [mapSource, scenarioSource] = [mapFile, scenarioFile].map((file) => readSource(file, diagnostics));
    const map = mapSource && readMap(mapSource, diagnostics, { files: diskFiles });
    const scenarios = map && scenarioSource ? readScenarios(scenarioSource, map, diagnostics) : [];
    return map && { scenarios, simulation: loadSimulation(nodePlatform(), worldOf(map), {}, diagnostics) };
  });
  for (let first = 0; first < scenarios.length; first += QUERIES_AT_ONCE) {
    const answers = answerPaths(simulation, scenarios.slice(first, first + QUERIES_AT_ONCE));
    yield* answers.map((answer, index) => ({ ...answer, optimal: scenarios[first + index].optimal }));
  }
}
