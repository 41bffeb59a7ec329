import {
  ContentError,
  type Diagnostic,
  Diagnostics,
  type Files,
  memoryFiles,
  type WorldDefinition,
} from "@populace/content";
import { type Definition, only, Space, type SpaceOptions, UsageError } from "@populace/core";
import { readWorld } from "@populace/maps";
import {
  builtIn,
  type Simulation as Engine,
  emptyWorld,
  loadSimulation,
  loadSnapshot,
  unpackSave,
} from "@populace/simulation";
import { ungzip } from "pako";
import { featuresOf } from "./game-feature.js";
import { Embedded, type Simulation, type Surroundings } from "./simulation.js";

const PROTOTYPES = "prototypes.yml";

export interface SimulationOptions {
  /** The game's own operators, components, systems, commands and so on. */
  readonly definitions?: readonly Definition[];
  readonly space?: SpaceOptions;
  /** What the game keeps for itself, for the entities that it spawns or attaches. */
  readonly owns?: { readonly movement?: boolean; readonly damage?: boolean };
  /** In place of the world's own. */
  readonly seed?: number;
  /** Hears of faults in the content that show only while it runs. Without this, they go to the console. */
  readonly onProblem?: (problem: Diagnostic) => void;
}

export interface CreateOptions extends SimulationOptions {
  /** A world file, as its text or as an object; or what `save` has given. Without it, there is no map yet. */
  readonly world?: string | object | Uint8Array;
  /** The text of a file of prototypes. */
  readonly prototypes?: string;
  /** By path: the text, or the bytes, of each file that the world names. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
}

function definitionOf(
  world: string | object | undefined,
  files: Files,
  diagnostics: Diagnostics,
): WorldDefinition | undefined {
  if (world === undefined) return emptyWorld();
  if (typeof world === "string" && /^[^\n{]*\.(ya?ml|save)$/.test(world))
    throw new UsageError(`world takes a world's text, not its path: for a file, call openSimulation("${world}")`);
  return readWorld(
    { path: "world.yml", bytes: typeof world === "string" ? world : JSON.stringify(world, null, 1) },
    files,
    diagnostics,
  );
}

export function loadFromText(
  { world, prototypes, files: given = {}, definitions, seed }: CreateOptions,
  space: Space,
): Surroundings & { engine: Engine } {
  if (typeof (prototypes ?? "") !== "string")
    throw new UsageError(
      "prototypes takes the text of a YAML file; put several files under files, and list them in the world",
    );
  const diagnostics = new Diagnostics();
  const files = memoryFiles({});
  const edit = (text: string | Uint8Array): void =>
    void Object.assign(files, memoryFiles({ ...given, [PROTOTYPES]: text }));
  edit(prototypes ?? given[PROTOTYPES] ?? "");
  const platform = { files, builtIn, now: () => performance.now() };
  const options = { seed, features: featuresOf(definitions, space), prototypes: [PROTOTYPES], lazy: true };
  let engine: Engine | undefined;
  if (world instanceof Uint8Array || world instanceof ArrayBuffer) {
    const snapshot = unpackSave("save", new Uint8Array(world), (bytes) => ungzip(bytes));
    // With no new text, those that it was saved with stand.
    engine = loadSnapshot(
      platform,
      snapshot,
      "save",
      prototypes === undefined ? { ...options, prototypes: [] } : options,
      diagnostics,
    );
  } else {
    const definition = definitionOf(world, files, diagnostics);
    engine = definition && loadSimulation(platform, definition, options, diagnostics);
  }
  if (!engine || diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  return { engine, space, warnings: diagnostics.list(), edit };
}

/** Refuses what is wrong with the options, before anything is loaded. `more` names those of the caller's own. */
export function checkOptions(options: SimulationOptions, more: string, what: string): void {
  const { owns = {}, seed = 0, onProblem } = only(options, `${more} definitions space owns seed onProblem`, what);
  if (Object.values(only(owns, "movement damage", "owns")).some((value) => typeof (value ?? false) !== "boolean"))
    throw new UsageError("owns takes true or false, as in { movement: true }");
  if (!Number.isInteger(seed)) throw new UsageError(`seed must be a whole number, not ${String(seed)}`);
  if (onProblem !== undefined && typeof onProblem !== "function") throw new UsageError("onProblem must be a function");
}

export function embed(engine: Engine, surroundings: Surroundings, { owns, onProblem }: SimulationOptions): Simulation {
  const owner = (isGames: boolean | undefined): string | undefined =>
    isGames === undefined ? undefined : isGames ? "host" : "server";
  if (owns) engine.update({ owns: { movement: owner(owns.movement), damage: owner(owns.damage) } });
  return new Embedded(engine, { ...surroundings, onProblem });
}

/** Makes a simulation from text, in Node or a browser. Throws a `ContentError` that lists all that is wrong with it. */
export function createSimulation(options: CreateOptions = {}): Simulation {
  checkOptions(options, "world prototypes files", "createSimulation");
  const { engine, ...surroundings } = loadFromText(options, new Space(options.space));
  return embed(engine, surroundings, options);
}
