import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { type Diagnostic, Diagnostics, type WorldDefinition } from "@populace/content";
import { CommandError } from "@populace/core";
import { readWorld } from "@populace/maps";
import {
  type FaultGroup,
  type FaultKind,
  Level,
  loadSimulation,
  type Platform,
  playTrials,
  type Reproduction,
  runScenario,
  scenarioText,
  shrink,
} from "@populace/simulation";
import type { OpenOptions } from "./open-world.js";
import { diskFiles, loadOrThrow, nodePlatform, readWorldFile } from "./platform.js";
import { orFail, statOf } from "./storage/file-errors.js";
import { looksStored } from "./storage/stored-file.js";

export interface ProbeOptions extends Pick<OpenOptions, "seed" | "prototypes" | "features"> {
  /** How many seeds to play, counting up from `seed` or the world's own. */
  readonly seeds: number;
  /** The longest that one trial lasts. */
  readonly seconds: number;
  /** The folder for the scenario files. It is made when there is one to write. */
  readonly out: string;
  readonly playerProto?: string;
  /** The prototypes to play against, in place of the NPCs that the world spawns. */
  readonly npcs?: readonly string[];
  /** The tricks to play, by name. Without this, all are played. */
  readonly tricks?: readonly string[];
  /** Plays only this many tricks, picked at random, against each NPC on each seed. */
  readonly sample?: number;
  /** If set, it is an error when not one trial can be played. */
  readonly mustPlay?: boolean;
  /** Which findings get a scenario file. By default all do. */
  readonly wantsScenario?: (finding: Finding) => boolean;
  /** The command line that runs a scenario file, for the comment at its head. */
  readonly testCommand?: (file: string) => string;
  readonly onProgress?: (describe: () => string) => void;
}

export interface Finding {
  readonly kind: FaultKind;
  readonly proto: string;
  readonly trick: string;
  /** In how many trials it was seen. */
  readonly count: number;
  /** The seed of the first of them, and the seconds into its scenario at which the fault shows. */
  readonly seed: number;
  readonly time: number;
  readonly message: string;
  /** The scenario file. Null if none was wanted, or if the fault did not show again when the scenario was tested. */
  readonly scenario: string | null;
}

export interface ProbeReport {
  readonly npcs: readonly string[];
  readonly seeds: readonly number[];
  /** By trick: how many trials were played. */
  readonly trials: Readonly<Record<string, number>>;
  /** Sorted by prototype, kind and trick. */
  readonly findings: readonly Finding[];
  /** Warnings from loading the world, and errors in the content that showed while it ran. */
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Plays scripted players against a world's NPCs, and writes a scenario test for each fault that they show. Throws a
 * `ContentError` if the world is wrong, and a `CommandError` if an option is.
 */
export function probeWorld(file: string, options: ProbeOptions): ProbeReport {
  const { onProgress, wantsScenario = () => true } = options;
  if (statOf(options.out)?.isDirectory() === false)
    throw new CommandError(`${options.out} is a file, and not a folder`);
  const platform = nodePlatform();
  const [level, warnings] = openLevel(platform, file, options);
  const seeds = Array.from({ length: options.seeds }, (_, index) => (options.seed ?? level.definition.seed) + index);
  const { groups, trials, errors } = playTrials(level, {
    ...options,
    seeds,
    onTrial: (share, npc, trick, found) =>
      onProgress?.(() => `${Math.floor(share * 100)}%: ${trick} against ${npc}; ${found} found so far`),
  });
  if (options.mustPlay && Object.values(trials).every((count) => count === 0))
    throw new CommandError(`no trick could be played in ${file}: none has a place on its map, and an NPC that suits`);
  const keyOf = ({ fault, trick }: FaultGroup): string => `${fault.proto} ${fault.kind} ${trick.name}`;
  const sorted = groups.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const findings = sorted.map((group, index) => {
    if (!wantsScenario(findingOf(group, group, null))) return findingOf(group, group, null);
    onProgress?.(() => `cutting down finding ${index + 1} of ${groups.length}`);
    for (const reproduction of [shrink(level, group), group]) {
      const textAt = (path: string): string => describe(level.definition, group, reproduction, path, options);
      const path = freePath(options.out, keyOf(group), textAt);
      if (!showsFault(platform, path, textAt(path), options)) continue;
      write(options.out, path, textAt(path));
      return findingOf(group, reproduction, path);
    }
    return findingOf(group, group, null);
  });
  return { npcs: level.npcs.map(({ proto }) => proto), seeds, trials, findings, diagnostics: [...warnings, ...errors] };
}

function openLevel(platform: Platform, file: string, options: ProbeOptions): [Level, Diagnostic[]] {
  const { prototypes, features, playerProto: player = "Player", npcs } = options;
  const needsWorld = "a probe needs a world file with grids and spawns";
  if (looksStored(file)) throw new CommandError(`${file} is a save or a recording, and ${needsWorld}`);
  const [{ definition, simulation }, warnings] = loadOrThrow((diagnostics) => {
    const definition = readWorldFile(file, diagnostics);
    if (definition?.start) throw new CommandError(`${file} starts from a save, and ${needsWorld}`);
    return (
      definition && {
        definition,
        simulation: loadSimulation(platform, definition, { prototypes, features }, diagnostics),
      }
    );
  });
  const level = new Level(platform, definition, { prototypes, features }, simulation, { player, npcs });
  if (level.npcs.length === 0) throw new CommandError(`${file} spawns no NPC to probe; name a prototype with --npc`);
  return [level, warnings];
}

function findingOf({ trick, count }: FaultGroup, { trial, fault }: Reproduction, scenario: string | null): Finding {
  const { kind, proto, label, message, time } = fault;
  const seconds = Number(time.toFixed(2));
  return {
    kind,
    proto,
    trick: trick.name,
    count,
    seed: trial.seed,
    time: seconds,
    message: `${label} ${message}`,
    scenario,
  };
}

/** The text of a scenario file that is to be written at `path`. */
function describe(
  world: WorldDefinition,
  group: FaultGroup,
  reproduction: Reproduction,
  path: string,
  { out, prototypes = [], testCommand = (file) => `populace test ${file}` }: ProbeOptions,
): string {
  const { time, message } = findingOf(group, reproduction, null);
  const paths = [...world.prototypes.map((each) => each.path), ...prototypes];
  return scenarioText(reproduction, world, paths, (each) => relative(out, each).replaceAll(sep, "/") || ".", [
    `Found by populace probe. ${group.trick.summary}`,
    `By ${time} s, ${message}.`,
    `This test fails for as long as that happens: ${testCommand(path)}`,
  ]);
}

/** A path at which there is no file, or one that already holds just this scenario. */
function freePath(folder: string, title: string, textAt: (path: string) => string): string {
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-");
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? `-${copy}` : ""}.yml`);
    const stats = statOf(path);
    if (!stats || (stats.isFile() && orFail(`cannot read ${path}`, () => readFileSync(path, "utf8")) === textAt(path)))
      return path;
  }
}

/** Whether the text, read and run as `populace test` would, fails at its expectation. */
function showsFault(platform: Platform, path: string, text: string, { features }: ProbeOptions): boolean {
  const diagnostics = new Diagnostics();
  const definition = readWorld({ path, bytes: text }, diskFiles, diagnostics);
  const simulation = definition && loadSimulation(platform, definition, { features }, diagnostics);
  if (!definition || !simulation || diagnostics.hasErrors) return false;
  const expectation = definition.scenario?.expectations[0][0];
  return runScenario(simulation, definition).failures.some(({ at }) => at === expectation?.at);
}

function write(folder: string, path: string, text: string): void {
  if (statOf(path)) return;
  orFail(`cannot write ${path}`, () => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  });
}
