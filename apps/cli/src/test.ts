import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type TestOptions, testWorlds, type WorldTest } from "@populace/toolkit";
import type { Command } from "commander";
import { junitReport } from "./junit.js";
import { wholeNumber } from "./option-values.js";
import { Exit, Failure, print, printDiagnostics, printJson } from "./output.js";
import { json, plugin, prototypes, seed, workers } from "./shared-options.js";
import { describeTotals, describeWorld, reportAsJson } from "./test-report.js";

const MOST_SEEDS = 100_000;

interface Options extends TestOptions {
  readonly plugin?: readonly string[];
  readonly junit?: string;
  readonly json?: boolean;
  readonly coverage?: boolean;
}

export function defineTest(program: Command, finish: (status: Exit) => void): void {
  program
    .command("test")
    .description("run the worlds that have an expect list")
    .argument("<PATH...>", "world files, or folders to search")
    .addOption(seed())
    .option("--seeds <N>", "run each world on this many seeds, counting up", wholeNumber(1, MOST_SEEDS))
    .option("--coverage", "list the branches that no test took")
    .option("--cover-built-in", "count the built-in compounds in the coverage too")
    .option("--junit <FILE>", "also write the results to this file, as JUnit XML")
    .addOption(json())
    .addOption(workers())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (paths, options) => finish(await testCommand(paths, options)));
}

async function testCommand(paths: readonly string[], options: Options): Promise<Exit> {
  const extra = [
    ...(options.prototypes ?? []).flatMap((path) => ["--prototypes", path]),
    ...(options.plugin ?? []).flatMap((file) => ["--plugin", file]),
  ];
  // Worlds share their prototypes, and so their warnings.
  const told = new Set<string>();
  const onWorld = async (world: WorldTest): Promise<void> => {
    printDiagnostics(world.diagnostics.filter((diagnostic) => !told.has(JSON.stringify(diagnostic))));
    for (const diagnostic of world.diagnostics) told.add(JSON.stringify(diagnostic));
    if (!options.json) await print(describeWorld(world, extra));
  };
  const report = await testWorlds(paths, { ...options, onWorld });
  printDiagnostics(report.diagnostics);
  if (options.json) await printJson(reportAsJson(report));
  else if (report.worlds.length > 0) await print(describeTotals(report, options.coverage ?? false));
  if (options.junit !== undefined) await save(options.junit, junitReport(report, extra));
  if (report.worlds.length === 0) throw new Failure('no tests were found: a test is a world with an "expect" list');
  return report.passed ? Exit.Done : Exit.WrongInput;
}

async function save(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new Failure(`cannot write ${file}: ${(error as Error).message}`);
  }
}
