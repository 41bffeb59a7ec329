import { fileURLToPath } from "node:url";
import type { Diagnostic } from "@populace/content";
import {
  checkOptions,
  type Definition,
  embed,
  featuresOf,
  listOfText,
  only,
  type Simulation,
  type SimulationOptions,
  Space,
  UsageError,
  workingsOf,
} from "@populace/embedding";
import * as toolkit from "@populace/toolkit";

export interface CheckOptions {
  /** Files and folders of prototypes, besides those that a world lists. */
  readonly prototypes?: readonly string[];
  readonly definitions?: readonly Definition[];
}

export interface OpenOptions extends SimulationOptions, CheckOptions {
  /** Threads for searches and steering. None by default. */
  readonly workers?: number;
}

export interface TestOptions extends CheckOptions {
  readonly seed?: number;
  /** How many to run each world on, counting up. */
  readonly seeds?: number;
}

export interface TestResult {
  /** False too if there was no test. */
  readonly passed: boolean;
  /** A line for each error, and for each expectation that failed. */
  readonly failures: readonly string[];
}

/** Opens a world file or a save. Rejects with a `ContentError` that lists all that is wrong with it. */
export async function openSimulation(
  file: string | { readonly href: string },
  options: OpenOptions = {},
): Promise<Simulation> {
  checkOptions(options, "prototypes workers", "openSimulation");
  const { definitions, prototypes, seed, workers = 0 } = options;
  if (!file) throw new UsageError("openSimulation needs the path of a world file or a save");
  if (prototypes !== undefined && !Array.isArray(prototypes))
    throw new UsageError("here prototypes is a list of paths; for text, call createSimulation");
  const space = new Space(options.space);
  const path = typeof file === "string" ? file : fileURLToPath(file.href);
  const { simulation, warnings } = await toolkit.openWorld(path, {
    seed,
    workers,
    prototypes,
    features: featuresOf(definitions, space),
  });
  return embed(simulation, { space, warnings }, options);
}

/**
 * Records the run from now on, for `populace replay`. A file that is there already is moved aside. Resolves with the
 * function that ends the recording.
 */
export function record(simulation: Simulation, file: string): Promise<() => void> {
  const { engine } = workingsOf(simulation);
  if (engine.origin.file !== undefined && toolkit.isOneOf(file, toolkit.inputFiles(engine)))
    return Promise.reject(
      new UsageError(`the recording would take the place of ${file}, which this world was made from`),
    );
  return toolkit.record(
    engine,
    file,
    (message) => console.warn(message),
    () => toolkit.moveAside(file),
  );
}

/** What `populace check` finds in these files and folders. */
export function check(paths: readonly string[], options: CheckOptions = {}): Diagnostic[] {
  const { prototypes, definitions } = only(options, "prototypes definitions", "check");
  return toolkit.check(listOfText(paths, "paths"), {
    prototypes: listOfText(prototypes, "prototypes"),
    features: featuresOf(definitions),
  }).diagnostics;
}

/** Does what `populace test` does. */
export async function testWorlds(paths: readonly string[], given: TestOptions = {}): Promise<TestResult> {
  const { definitions, ...options } = only(given, "prototypes definitions seed seeds", "testWorlds");
  listOfText(options.prototypes, "prototypes");
  const { passed, diagnostics, worlds } = await toolkit.testWorlds(listOfText(paths, "paths"), {
    ...options,
    features: featuresOf(definitions),
  });
  const errors = [...diagnostics, ...worlds.flatMap((world) => world.diagnostics)].filter(
    ({ severity }) => severity === "error",
  );
  const unmet = worlds.flatMap(({ runs }) =>
    runs.flatMap(({ seed, failures }) =>
      failures.map(({ at, wanted, actual }) => `${at.file}:${at.line} seed ${seed}: wanted ${wanted}; found ${actual}`),
    ),
  );
  return { passed, failures: [...errors.map(({ at, message }) => `${at.file}:${at.line} ${message}`), ...unmet] };
}
