import {
  type Content,
  ContentError,
  collectInSteps,
  Diagnostics,
  type Feature,
  type Files,
  finish,
  loadContent,
  type SourceFile,
  type WorldDefinition,
} from "@populace/content";
import { CommandError, type JobRunner, MAX_CAPACITY, World } from "@populace/core";
import { assemble, revive } from "./assemble.js";
import { featuresWith } from "./features.js";
import { upgradeGame } from "./game/upgrading.js";
import { type Snapshot, underEdits } from "./history/snapshot.js";
import { checkPoints } from "./population/blackboard-points.js";
import { countEntities, Populator } from "./population/populate.js";
import type { SourceReader } from "./reloading.js";
import { checkScenario } from "./scenario/check.js";
import { checkScript, Script } from "./script.js";
import type { Simulation } from "./simulation.js";

/** What the platform hands in. */
export interface Platform {
  readonly files: Files;
  readonly builtIn: readonly SourceFile[];
  /** Milliseconds, for the profile alone. */
  readonly now: () => number;
  /** For a world that starts from a save. Throws a `ContentError` with the cause. */
  readSave?(path: string): Snapshot;
}

export interface LoadOptions {
  readonly seed?: number;
  /** Files and folders, besides those that the world lists. */
  readonly prototypes?: readonly string[];
  /** Added after the built-in ones. One with the name of a built-in one takes its place. */
  readonly features?: readonly Feature[];
  readonly jobs?: JobRunner;
  /** Content loaded earlier, whose files need not be parsed again. */
  readonly previous?: Content;
  /** Reads the built-in prototypes only as they are used. For the files that the build embedded, which are sound. */
  readonly lazy?: boolean;
  /** Content that an earlier load of the same prototypes gave without errors. It is used as it is, and no file is read. */
  readonly content?: Content;
}

function sourceReader(
  { files, builtIn }: Platform,
  listed: WorldDefinition["prototypes"],
  options: LoadOptions,
): SourceReader {
  const paths = [...listed, ...(options.prototypes ?? []).map((path) => ({ path }))];
  return function* (diagnostics) {
    return { builtIn, user: yield* collectInSteps(files, paths, diagnostics) };
  };
}

export function loadPrototypes(
  platform: Platform,
  listed: WorldDefinition["prototypes"],
  options: LoadOptions,
  diagnostics: Diagnostics,
): Content {
  const sources = finish(sourceReader(platform, listed, options)(diagnostics));
  const { previous, lazy } = options;
  return loadContent({ features: featuresWith(options.features), ...sources, previous, lazy }, diagnostics);
}

function filesOf({ file, sources = [file], start }: WorldDefinition): readonly string[] {
  return start ? [...sources, start.path] : sources;
}

/** For a world with a `start`. Gives undefined for any other, and where there are errors. */
function resume(
  platform: Platform,
  definition: WorldDefinition,
  options: LoadOptions,
  diagnostics: Diagnostics,
): Simulation | undefined {
  const { start } = definition;
  if (!start || diagnostics.hasErrors) return undefined;
  let snapshot: Snapshot;
  try {
    if (!platform.readSave) throw new Error("saves cannot be read here");
    snapshot = platform.readSave(start.path);
  } catch (error) {
    const { message, hint } =
      error instanceof ContentError ? error.diagnostics[0] : { message: (error as Error).message, hint: undefined };
    diagnostics.error(start.at, message, hint);
    return undefined;
  }
  const { seed = start.keepsSeed ? undefined : definition.seed } = options;
  const prototypes = [...definition.prototypes.map(({ path }) => path), ...(options.prototypes ?? [])];
  const simulation = loadSnapshot(platform, snapshot, start.path, { ...options, seed, prototypes }, diagnostics);
  if (!simulation) return undefined;
  simulation.origin = { world: filesOf(definition), prototypes };
  const { world } = simulation;
  const script = world.use(Script);
  const own = definition.script.map((line) => ({ ...line, time: world.time + line.time }));
  script.lines = [...own, ...script.lines].sort((a, b) => world.ticks(a.time) - world.ticks(b.time));
  checkScript(definition.script, simulation.commandLine, world, diagnostics);
  checkScenario(simulation, definition, diagnostics);
  return simulation;
}

/** Builds a world, adding to `diagnostics` all that is wrong with it. It is fit to run only if there are no errors. */
export function loadSimulation(
  platform: Platform,
  definition: WorldDefinition,
  options: LoadOptions,
  diagnostics: Diagnostics,
): Simulation {
  const resumed = resume(platform, definition, options, diagnostics);
  if (resumed) return resumed;
  const content = options.content ?? loadPrototypes(platform, definition.prototypes, options, diagnostics);
  const { initial, roomy } = countEntities(definition, content);
  const capacity = definition.capacity ?? Math.min(roomy, MAX_CAPACITY);
  if (initial > capacity) {
    const message = `the world starts with ${initial} entities, doors and windows included, but holds only ${capacity}`;
    diagnostics.error(
      { file: definition.file, line: 1, column: 1 },
      message,
      `\`capacity\` can be up to ${MAX_CAPACITY}`,
    );
  }
  // Broken content cannot be compiled, but a bare world can still check the map, the names and the script.
  const isSound = !diagnostics.hasErrors;
  const features = featuresWith(options.features).map((feature) =>
    isSound ? feature : { ...feature, setUp: undefined },
  );
  const { seed = definition.seed, jobs } = options;
  const world = new World({
    seed,
    tickRate: definition.tickRate,
    capacity: isSound ? capacity : 1,
    jobs,
    now: platform.now,
  });
  const simulation = assemble(world, features, content, sourceReader(platform, definition.prototypes, options));
  simulation.origin = {
    world: filesOf(definition),
    definition,
    prototypes: [...definition.prototypes.map(({ path }) => path), ...(options.prototypes ?? [])],
  };
  new Populator(world, content, diagnostics).populate(definition, isSound);
  if (!definition.gridsMissing) checkPoints(world, content.points, diagnostics, true);
  checkScript(definition.script, simulation.commandLine, world, diagnostics);
  world.use(Script).lines = definition.script;
  simulation.reloading.news(diagnostics.list());
  checkScenario(simulation, definition, diagnostics);
  return simulation;
}

/**
 * Carries on from a snapshot, with its own content. Any `prototypes` are then loaded on top, as by a reload. Gives
 * undefined if it has added errors to `diagnostics`; `file` is where those that are not in a prototype are placed.
 */
export function loadSnapshot(
  platform: Platform,
  snapshot: Snapshot,
  file: string,
  options: LoadOptions,
  diagnostics: Diagnostics,
): Simulation | undefined {
  const { prototypes = [], jobs, seed = snapshot.state.seed } = options;
  const features = featuresWith(options.features);
  const attempt = <T>(open: () => T): T | undefined => {
    try {
      return open();
    } catch (error) {
      diagnostics.error({ file, line: 1, column: 1 }, `this save cannot be opened: ${(error as Error).message}`);
      return undefined;
    }
  };
  const upgraded = attempt(() => upgradeGame(snapshot, features));
  if (!upgraded) return undefined;
  const { state, sources, seats = [], accounts = [] } = upgraded;
  const saved = new Diagnostics();
  const content = loadContent({ features, ...sources }, saved);
  if (saved.hasErrors || prototypes.length === 0) diagnostics.include(saved);
  if (saved.hasErrors) return undefined;
  const readSources: SourceReader = function* (found) {
    if (prototypes.length === 0)
      throw new CommandError("this world's prototypes came from a save; start it with --prototypes to edit them");
    return underEdits(sources, (yield* sourceReader(platform, [], options)(found)).user);
  };
  const revival = { features, content, readSources, jobs, now: platform.now };
  const simulation = attempt(() => revive({ ...state, seed }, revival));
  if (!simulation) return undefined;
  simulation.origin = { world: [], prototypes };
  simulation.seats = () => seats;
  simulation.accounts = () => accounts;
  if (prototypes.length > 0) finish(simulation.reloading.attempt(readSources, diagnostics));
  return diagnostics.hasErrors ? undefined : simulation;
}
